fn main() {
    // `include_dir!` alone would miss a new script.
    println!("cargo::rerun-if-changed=src/preload");
}
