fn main() {
    // `include_dir!` alone would miss a new case.
    println!("cargo::rerun-if-changed=corpus");
}
