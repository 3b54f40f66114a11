fn main() {
    // `include_dir` cannot tell cargo about the files that it embeds.
    println!("cargo::rerun-if-changed=js");
}
