//! Statements over the APIs that only the Node engine can judge: an object, listeners on its
//! events, and calls of its methods.

/// A call of a method, as it is written after the dot.
pub(crate) type Method = &'static str;
pub(crate) type Event = &'static str;

/// Something with a life cycle. Each comes to its end whatever is done to it, and ignores errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Readable,
    /// It completes each write at once, or else in an immediate.
    Writable {
        is_slow: bool,
    },
    PassThrough,
    /// A request to a server that sends a fixed answer.
    Request,
    /// A server that answers one fixed request.
    Server,
    Child,
    MissingChild,
    Worker,
}

impl Resource {
    /// The stem of its variable, and the first word of its labels.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Readable => "readable",
            Self::Writable { .. } => "writable",
            Self::PassThrough => "transform",
            Self::Request => "request",
            Self::Server => "server",
            Self::Child | Self::MissingChild => "child",
            Self::Worker => "worker",
        }
    }

    /// A name with a space is that of a part, whose events the resource passes on.
    pub fn events(self) -> &'static [Event] {
        match self {
            Self::Readable => &["data", "readable", "end", "close", "error", "resume"],
            Self::Writable { .. } => &["finish", "prefinish", "drain", "close", "error"],
            Self::PassThrough => &["data", "end", "finish", "close", "error"],
            Self::Request => &[
                "socket",
                "finish",
                "response",
                "res data",
                "res end",
                "res close",
                "close",
                "error",
            ],
            Self::Server => &[
                "listening",
                "connection",
                "request",
                "res finish",
                "res close",
                "req end",
                "req close",
                "close",
            ],
            Self::Child => &["spawn", "exit", "close", "stdout data", "stdout end"],
            Self::MissingChild => &["error", "close"],
            Self::Worker => &["online", "message", "exit"],
        }
    }

    pub fn methods(self) -> &'static [Method] {
        const FAIL: Method = "destroy(new Error('own'))";
        match self {
            Self::Readable => &[
                "push('x')",
                "push(null)",
                "resume()",
                "pause()",
                "destroy()",
                FAIL,
            ],
            Self::Writable { .. } => &["write('x')", "end()", "end('x')", "destroy()", FAIL],
            Self::PassThrough => &["write('x')", "end('x')", "resume()", "destroy()", FAIL],
            Self::Request => &["destroy()", FAIL],
            Self::Server => &["close()"],
            Self::Child => &["stdout.destroy()"],
            Self::MissingChild => &[],
            Self::Worker => &["terminate()"],
        }
    }

    pub fn needs(self) -> &'static [&'static str] {
        match self {
            Self::Readable | Self::Writable { .. } | Self::PassThrough => &["node", "streams"],
            Self::Request | Self::Server => &["node", "http", "unix"],
            Self::Child | Self::MissingChild => &["node", "children", "unix"],
            Self::Worker => &["node", "workers"],
        }
    }
}

/// What `import()` is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Imported {
    BuiltIn,
    /// A module that prints a line.
    Plain,
    /// One that queues a tick and a promise job.
    Queueing,
    /// One that awaits an immediate at its top level.
    Awaiting,
}
