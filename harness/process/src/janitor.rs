//! Removes our temporary files, and kills what a hunted command started, when this process ends
//! without doing so: killed, or aborted.
//!
//! Every name that we make starts with [`prefix`]. For each folder that gets such a name, a shell
//! outside our process group waits for its standard input to close, which happens however we end.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{LazyLock, Mutex};

use super::lock;

// A runtime that is dying with us may still write to its folder, hence the later tries.
const SCRIPT: &str = r#"
    read -r _
    for _ in 1 2 3; do
        heirs=$(grep -ls "LOOP_LITMUS_HUNT=.*/$1" /proc/[0-9]*/environ | cut -d/ -f3)
        [ -n "$heirs" ] || break
        kill -KILL $heirs
    done
    for _ in 1 2 3 4 5; do
        rm -rf -- "./$1"* "./.$1"* && break
        sleep 0.2
    done"#;

/// The start of a temporary name, which no other process has.
pub(super) fn prefix() -> &'static str {
    static PREFIX: LazyLock<String> =
        LazyLock::new(|| format!("loop-litmus-{:010x}", RandomState::new().hash_one(()) >> 24));
    &PREFIX
}

/// Once this process is gone, so is every entry of `folder` that has our prefix, hidden or not.
pub(super) fn watch(folder: &Path) {
    static SHELLS: Mutex<BTreeMap<PathBuf, Option<Child>>> = Mutex::new(BTreeMap::new());
    let mut shells = lock(&SHELLS);
    shells
        .entry(folder.to_owned())
        .or_insert_with(|| shell(SCRIPT, folder));
}

/// Starts a script that outlives us. Without a shell, our own cleaning up is all that there is.
#[cfg(unix)]
pub(super) fn shell(script: &str, folder: &Path) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let mut path = std::ffi::OsString::from("/usr/bin:/bin:");
    path.push(std::env::var_os("PATH").unwrap_or_default());
    // Not a `process::Child`, which would die with us.
    Command::new("/bin/sh")
        .args(["-c", script, "loop-litmus-janitor", prefix()])
        .current_dir(folder)
        .env_clear()
        .env("PATH", path)
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()
}

#[cfg(not(unix))]
pub(super) fn shell(_script: &str, _folder: &Path) -> Option<Child> {
    None
}
