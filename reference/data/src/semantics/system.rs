//! The operating systems, and how Node's loop differs between them.

use std::fmt;

use serde::Serialize;

/// It is serialised as `process.platform` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum System {
    #[serde(rename = "linux")]
    Linux,
    #[serde(rename = "darwin")]
    MacOs,
    #[serde(rename = "win32")]
    Windows,
}

impl System {
    pub const ALL: [Self; 3] = [Self::Linux, Self::MacOs, Self::Windows];

    /// From `process.platform`. The BSDs poll with kqueue, as macOS does.
    pub fn of_platform(platform: &str) -> Self {
        match platform {
            "win32" => Self::Windows,
            "darwin" | "freebsd" | "netbsd" | "openbsd" => Self::MacOs,
            _ => Self::Linux,
        }
    }

    /// The one that this program runs on.
    pub fn own() -> Self {
        Self::named(std::env::consts::OS).unwrap_or(Self::Linux)
    }

    /// How a profile's name spells it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::MacOs => "macos",
            Self::Windows => "windows",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|system| system.word() == word)
    }

    /// Splits a suffix such as `-windows` from a name.
    pub fn split_from(name: &str) -> (&str, Option<Self>) {
        let split = name.rsplit_once('-');
        let split = split.and_then(|(rest, word)| Some((rest, Some(Self::named(word)?))));
        split.unwrap_or((name, None))
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Linux => "Linux",
            Self::MacOs => "macOS",
            Self::Windows => "Windows",
        })
    }
}

/// The APIs' JavaScript reads it as `host.node.system`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SystemBehaviour {
    pub platform: System,
    /// Whether poll takes finished requests from a queue, and does not ask what is ready.
    pub has_completion_port: bool,
    /// libuv's `src/unix/kqueue.c` never passes on `POLLHUP`.
    pub poll_reports_hang_ups: bool,
    /// How long past its deadline a wait may last without a stall.
    pub wait_overrun_ms: u32,
}

/// Windows ends a wait at a tick of its clock, of which there are 64 a second by default.
const WINDOWS_TICK_MS: u32 = 16;

impl SystemBehaviour {
    pub(super) fn of(platform: System) -> Self {
        let is_windows = platform == System::Windows;
        Self {
            platform,
            has_completion_port: is_windows,
            poll_reports_hang_ups: platform == System::Linux,
            wait_overrun_ms: if is_windows { WINDOWS_TICK_MS } else { 0 },
        }
    }
}
