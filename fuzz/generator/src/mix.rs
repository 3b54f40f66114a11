//! What generated programs may use, as plain data.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A family of APIs that a program may draw on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Timeouts,
    Intervals,
    Immediates,
    Ticks,
    Microtasks,
    Promises,
    Await,
    TimersPromises,
    OddDelays,
    Clears,
    Unref,
    Refresh,
    BusyWait,
    AbortSignal,
    Emitters,
    StdoutWrite,
    Fs,
    Crypto,
    Zlib,
    Dns,
    Net,
    MessageChannel,
    Throws,
    Rejections,
    Exit,
    Esm,
    Frames,
    PostMessage,
    Observers,
    NestedTimers,
    Sockets,
}

/// Each feature, its name, and the percentage of programs that draw it. A program with few
/// features brings them together more often than a program with all of them would.
const FEATURES: &[(Feature, &str, usize)] = &[
    (Feature::Timeouts, "timeouts", 80),
    (Feature::Intervals, "intervals", 20),
    (Feature::Immediates, "immediates", 75),
    (Feature::Ticks, "ticks", 65),
    (Feature::Microtasks, "microtasks", 40),
    (Feature::Promises, "promises", 50),
    (Feature::Await, "await", 25),
    (Feature::TimersPromises, "timers-promises", 20),
    (Feature::OddDelays, "odd-delays", 15),
    (Feature::Clears, "clears", 25),
    (Feature::Unref, "unref", 20),
    (Feature::Refresh, "refresh", 20),
    (Feature::BusyWait, "busy-wait", 30),
    (Feature::AbortSignal, "abort-signal", 8),
    (Feature::Emitters, "emitters", 10),
    (Feature::StdoutWrite, "stdout-write", 10),
    (Feature::Fs, "fs", 25),
    (Feature::Crypto, "crypto", 8),
    (Feature::Zlib, "zlib", 4),
    (Feature::Dns, "dns", 5),
    (Feature::Net, "net", 10),
    (Feature::MessageChannel, "message-channel", 12),
    (Feature::Throws, "throws", 15),
    (Feature::Rejections, "rejections", 15),
    (Feature::Exit, "exit", 12),
    (Feature::Esm, "esm", 20),
    (Feature::Frames, "frames", 45),
    (Feature::PostMessage, "post-message", 40),
    (Feature::Observers, "observers", 35),
    (Feature::NestedTimers, "nested-timers", 15),
    (Feature::Sockets, "sockets", 100),
];

impl Feature {
    pub fn all() -> impl Iterator<Item = Self> {
        FEATURES.iter().map(|row| row.0)
    }

    fn row(self) -> &'static (Self, &'static str, usize) {
        let row = FEATURES.iter().find(|row| row.0 == self);
        row.expect("every feature has a row")
    }

    /// Whether a mix has it only when asked to. Sockets widen the search more than all the rest.
    pub fn is_optional(self) -> bool {
        self == Self::Sockets
    }

    fn is_only_in_browsers(self) -> bool {
        matches!(
            self,
            Self::Frames | Self::PostMessage | Self::Observers | Self::NestedTimers
        )
    }

    fn is_only_in_node(self) -> bool {
        use Feature::*;
        matches!(
            self,
            Immediates
                | Ticks
                | TimersPromises
                | Unref
                | Refresh
                | StdoutWrite
                | Fs
                | Crypto
                | Zlib
                | Dns
                | Net
                | Exit
                | Esm
        )
    }

    pub(crate) fn percent_of_programs(self) -> usize {
        self.row().2
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.row().1)
    }
}

/// A name that is not a [`Feature`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{0}` is not a feature of the generator, which has: {names}", names = names())]
pub struct UnknownFeature(String);

fn names() -> String {
    let names: Vec<&str> = FEATURES.iter().map(|row| row.1).collect();
    names.join(", ")
}

impl FromStr for Feature {
    type Err = UnknownFeature;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let row = FEATURES.iter().find(|row| row.1 == name);
        row.map(|row| row.0)
            .ok_or_else(|| UnknownFeature(name.to_owned()))
    }
}

/// A family of APIs that the Rust loop does not have, so that only the Node engine can judge it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Http,
    Children,
    Workers,
    Streams,
    Import,
    Tls,
    Http2,
    FsWatch,
    Signals,
    Stdin,
    WebSocket,
    Cluster,
    AsyncHooks,
}

impl Api {
    pub const ALL: [Self; 13] = [
        Self::Http,
        Self::Children,
        Self::Workers,
        Self::Streams,
        Self::Import,
        Self::Tls,
        Self::Http2,
        Self::FsWatch,
        Self::Signals,
        Self::Stdin,
        Self::WebSocket,
        Self::Cluster,
        Self::AsyncHooks,
    ];

    /// It is also what its programs need, in the words of a profile.
    pub fn name(self) -> &'static str {
        match self {
            Self::Http => "http",
            Self::Children => "children",
            Self::Workers => "workers",
            Self::Streams => "streams",
            Self::Import => "import",
            Self::Tls => "tls",
            Self::Http2 => "http2",
            Self::FsWatch => "fs-watch",
            Self::Signals => "signals",
            Self::Stdin => "stdin",
            Self::WebSocket => "websocket",
            Self::Cluster => "cluster",
            Self::AsyncHooks => "async-hooks",
        }
    }
}

impl FromStr for Api {
    type Err = String;

    /// Node's own names do too, such as `fs.watch` and `async_hooks`.
    fn from_str(name: &str) -> Result<Self, String> {
        let plain = name.to_lowercase().replace(['_', '.'], "-");
        let family = match plain.as_str() {
            "child-process" => "children",
            "worker-threads" => "workers",
            "stream" => "streams",
            other => other,
        };
        let found = Self::ALL.into_iter().find(|api| api.name() == family);
        let names = || Self::ALL.map(Self::name).join(", ");
        found.ok_or_else(|| format!("`{name}` is not a family of APIs; there are: {}", names()))
    }
}

/// The space that programs are drawn from. Each program then draws its own part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mix {
    pub features: Vec<Feature>,
    /// If there are any, most statements use these, and the features only surround them.
    pub apis: Vec<Api>,
    /// What the runtime does not have, in the words of a profile, such as `top-level-await`.
    pub lacks: Vec<&'static str>,
    /// How many callbacks a program has.
    pub callbacks: RangeInclusive<usize>,
    /// Whether some programs start from a motif. Only a benchmark does without.
    pub is_guided: bool,
}

impl Mix {
    /// Every feature that is not optional, as far as a runtime that lacks these things has it.
    pub fn lacking(lacks: &[&'static str]) -> Self {
        let is_absent = if lacks.contains(&"node") {
            Feature::is_only_in_node
        } else {
            Feature::is_only_in_browsers
        };
        Self {
            features: Feature::all()
                .filter(|feature| !is_absent(*feature) && !feature.is_optional())
                .collect(),
            apis: Vec::new(),
            lacks: lacks.to_vec(),
            callbacks: 2..=30,
            is_guided: true,
        }
    }

    /// Small programs over these APIs, since each schedule that a verdict tries is a process.
    pub fn over(self, apis: Vec<Api>) -> Self {
        use Feature::*;
        Self {
            features: vec![Immediates, Ticks, Microtasks, Promises],
            apis,
            callbacks: 2..=6,
            ..self
        }
    }

    pub(crate) fn is_for_a_browser(&self) -> bool {
        !self.has("node")
    }

    pub(crate) fn has(&self, need: &str) -> bool {
        !self.lacks.contains(&need)
    }
}
