//! Cleans up after the browser, even if the harness is killed outright.
//!
//! A browser is a dozen processes that keep writing to its folder while they die. So a small
//! shell, outside our process group, waits for its standard input to close, which happens however
//! we end. It then kills the browser's group and removes the folder.

use std::io::Write;
use std::path::Path;
use std::process::Child;

use crate::error::Result;

#[derive(Debug)]
pub(super) struct Sweeper {
    shell: Option<Child>,
}

impl Sweeper {
    #[cfg(unix)]
    pub fn start(folder: &Path) -> Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};

        const SCRIPT: &str = r#"
            read -r group && { read -r _; kill -s KILL -- "-$group"; }
            for _ in 1 2 3 4 5 6 7 8 9 10; do
                sleep 0.1
                rm -rf -- "$1" && break
            done"#;
        // Not a `process::Child`, which would die with us.
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "loop-litmus-sweeper"])
            .arg(folder)
            .env("PATH", sweeper_path())
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(crate::error::Error::io("start /bin/sh"))?;
        Ok(Self { shell: Some(shell) })
    }

    #[cfg(not(unix))]
    pub fn start(_folder: &Path) -> Result<Self> {
        Ok(Self { shell: None })
    }

    pub fn watch(&mut self, group: u32) {
        if let Some(stdin) = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            // If the shell is gone, the harness's own cleaning up is all that there is.
            let _ = writeln!(stdin, "{group}");
        }
    }
}

/// The usual places come first, since ours may have been narrowed to pick a runtime.
#[cfg(unix)]
fn sweeper_path() -> std::ffi::OsString {
    let mut path = std::ffi::OsString::from("/usr/bin:/bin:");
    path.push(std::env::var_os("PATH").unwrap_or_default());
    path
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.shell {
            // Waiting closes its standard input first.
            let _ = shell.wait();
        }
    }
}
