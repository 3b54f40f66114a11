//! Compiles the library that steers Node, which the command then carries as bytes.

use std::env;
use std::fs;
use std::path::PathBuf;

const SOURCE: &str = "src/steer/library.c";

fn main() {
    println!("cargo::rerun-if-changed={SOURCE}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let library = folder.join("steer.so");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // Without the build's own flags: a sanitizer's or a fuzzer's runtime is not there in Node.
        let status = std::process::Command::new(cc::Build::new().get_compiler().path())
            .args(["-std=gnu11", "-O2", "-Wall", "-Wextra", "-shared", "-fPIC"])
            .args([SOURCE, "-pthread", "-ldl", "-o"])
            .arg(&library)
            .status()
            .expect("the C compiler starts");
        assert!(status.success(), "{SOURCE} does not compile");
    } else {
        fs::write(library, []).expect("OUT_DIR is writable");
    }
}
