//! Compiles the library that steers Node, which the command then carries as bytes.

#[allow(dead_code, reason = "only the list of all codes is needed here")]
#[path = "src/codes.rs"]
mod codes;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// In the order in which they may include each other.
const LAYERS: [&str; 4] = ["base", "track", "policy", "hooks"];

/// As Rust's targets name them, each with the variable that can name its compiler. The target's own
/// needs none. A release carries both, since a Node in a container may have either.
const C_LIBRARIES: [(&str, &str); 2] = [
    ("gnu", "LOOP_LITMUS_GLIBC_CC"),
    ("musl", "LOOP_LITMUS_MUSL_CC"),
];

fn main() {
    println!("cargo::rerun-if-changed=src/codes.rs");
    println!("cargo::rerun-if-changed=library");
    // CI asks for `-Werror`. A user's newer compiler must not fail an installation.
    println!("cargo::rerun-if-env-changed=LOOP_LITMUS_DENY_C_WARNINGS");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    // Without the build's own flags: a sanitizer's or a fuzzer's runtime is not there in Node.
    let own = is_linux.then(|| cc::Build::new().get_compiler().path().to_owned());
    for (c_library, variable) in C_LIBRARIES {
        println!("cargo::rerun-if-env-changed={variable}");
        let is_own = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == c_library);
        let named = env::var_os(variable)
            .filter(|_| is_linux)
            .map(PathBuf::from);
        let library = folder.join(format!("steer-{c_library}.so"));
        match named.or(own.clone().filter(|_| is_own)) {
            Some(compiler) => compile(&compiler, &library),
            None => fs::write(library, []).expect("OUT_DIR is writable"),
        }
    }
    // For the tests that are written in C.
    println!(
        "cargo::rustc-env=C_COMPILER={}",
        own.unwrap_or_default().display()
    );
    println!("cargo::rustc-env=C_FLAGS={}", flags().join(" "));
}

fn flags() -> Vec<String> {
    let mut flags = [
        "-std=gnu11",
        "-Wall",
        "-Wextra",
        "-D_GNU_SOURCE",
        "-Ilibrary",
        "-pthread",
    ]
    .map(String::from)
    .to_vec();
    // A fortified `read` or `open` is an inline function, which a hook could not replace.
    flags.push("-U_FORTIFY_SOURCE".to_owned());
    flags.extend(env::var_os("LOOP_LITMUS_DENY_C_WARNINGS").map(|_| "-Werror".to_owned()));
    flags.extend(
        codes::ALL
            .iter()
            .map(|(name, value)| format!("-D{name}={value}")),
    );
    flags
}

fn compile(compiler: &Path, library: &Path) {
    let status = Command::new(compiler)
        .args(flags())
        // Binding a symbol late would not be safe between `fork` and `exec`.
        .args([
            "-O2",
            "-shared",
            "-fPIC",
            "-fvisibility=hidden",
            "-Wl,-z,now",
        ])
        .args(
            LAYERS
                .iter()
                .flat_map(|layer| sources(&Path::new("library").join(layer))),
        )
        .args(["-ldl", "-o"])
        .arg(library)
        .status()
        .expect("the C compiler starts");
    assert!(status.success(), "the library does not compile");
}

fn sources(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        let is_source = path.extension().is_some_and(|extension| extension == "c");
        return Vec::from_iter(is_source.then(|| path.to_owned()));
    };
    let mut files: Vec<_> = entries
        .flatten()
        .flat_map(|entry| sources(&entry.path()))
        .collect();
    files.sort();
    files
}
