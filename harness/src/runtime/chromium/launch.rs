//! The browser's process and its profile folder.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use loop_litmus_process::{Child, Scratch};

use super::sweeper::Sweeper;
use crate::error::{Error, Result};

const FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--window-size=200,200",
    "--no-first-run",
    "--disable-extensions",
    "--disable-crash-reporter",
    "--password-store=basic",
    "--use-mock-keychain",
    // Nothing but loopback.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // The page counts as one that somebody is looking at.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
];

const LOG: &str = "browser.log";

/// A running browser. The fields are dropped in this order.
#[derive(Debug)]
pub(super) struct Browser {
    child: Child,
    folder: Scratch,
    _sweeper: Sweeper,
}

impl Browser {
    pub fn start(executable: &Path, url: &str) -> Result<Self> {
        let folder = Scratch::new()?;
        let mut sweeper = Sweeper::start(folder.path())?;
        let log = File::create(folder.path().join(LOG))
            .map_err(Error::io("make a file for the browser's messages"))?;
        let mut command = Command::new(executable);
        command.args(FLAGS);
        if is_root() {
            // Chromium refuses to start as root with its sandbox.
            command.arg("--no-sandbox");
        }
        let mut profile = std::ffi::OsString::from("--user-data-dir=");
        profile.push(folder.path().join("profile"));
        command
            .arg(profile)
            .arg(url)
            .current_dir(folder.path())
            // What it keeps outside its profile goes into the folder too. The first path is
            // relative because it ends up in a socket's address, which must be short.
            .env("TMPDIR", ".")
            .env("XDG_CONFIG_HOME", folder.path())
            .env("XDG_CACHE_HOME", folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(log);
        let child = Child::spawn(command)?;
        sweeper.watch(child.id());
        Ok(Self {
            child,
            folder,
            _sweeper: sweeper,
        })
    }

    /// Its status, if it has ended.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// The fatal error that it wrote to standard error, or else the end of what it wrote.
    pub fn last_words(&self) -> String {
        let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> = log.lines().collect();
        match lines.iter().find(|line| line.contains(":FATAL:")) {
            Some(fatal) => (*fatal).to_owned(),
            None => lines[lines.len().saturating_sub(5)..].join("\n"),
        }
    }
}

#[cfg(unix)]
fn is_root() -> bool {
    // SAFETY: `geteuid` takes nothing and cannot fail.
    unsafe { libc::geteuid() == 0 }
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}
