//! Compiles the libraries that steer Node, which the command then carries as bytes.

#[allow(dead_code, reason = "only the list of all codes is needed here")]
#[path = "src/codes.rs"]
mod codes;

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src/codes.rs");
    // CI asks for `-Werror`. A user's newer compiler must not fail an installation.
    println!("cargo::rerun-if-env-changed=LOOP_LITMUS_DENY_C_WARNINGS");
    compile("player", &[]);
    // A fortified `read` or `open` is an inline function, which a hook could not replace.
    compile("explorer", &["-fvisibility=hidden", "-U_FORTIFY_SOURCE"]);
}

fn compile(name: &str, flags: &[&str]) {
    let sources = Path::new("library").join(name);
    println!("cargo::rerun-if-changed={}", sources.display());
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let library = folder.join(format!("{name}.so"));
    if !env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        return fs::write(library, []).expect("OUT_DIR is writable");
    }
    let entries = fs::read_dir(&sources).expect("the sources are in the package");
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
    files.sort();
    let define = |(name, value): &(&str, u8)| format!("-D{name}={value}");
    // Without the build's own flags: a sanitizer's or a fuzzer's runtime is not there in Node.
    let status = Command::new(cc::Build::new().get_compiler().path())
        .args(["-std=gnu11", "-O2", "-Wall", "-Wextra", "-shared", "-fPIC"])
        .args(env::var_os("LOOP_LITMUS_DENY_C_WARNINGS").map(|_| "-Werror"))
        .args(flags)
        .args(codes::ALL.iter().map(define))
        .args(files)
        .args(["-pthread", "-ldl", "-o"])
        .arg(&library)
        .status()
        .expect("the C compiler starts");
    assert!(status.success(), "{} does not compile", sources.display());
}
