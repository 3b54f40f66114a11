//! Statements over the APIs that only the Node engine can judge: an object, listeners on its
//! events, and calls that act on it.

/// A statement that acts on a resource, with `$` for the resource's name.
pub(crate) type Method = &'static str;
pub(crate) type Event = &'static str;

const DESTROY: Method = "$.destroy()";
const FAIL: Method = "$.destroy(new Error('own'))";

/// Something with a life cycle. Each comes to its end whatever is done to it, and ignores errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Readable,
    /// It completes each write at once, or else in an immediate.
    Writable {
        is_slow: bool,
    },
    PassThrough,
    /// It asks a server that sends a fixed answer.
    Client(Protocol),
    /// It answers one fixed client.
    Server(Protocol),
    /// Its server sends one message, and closes.
    WebSocket,
    Child,
    MissingChild,
    Worker,
    /// It sends one message, and disconnects.
    ClusterWorker,
    /// On a folder of its own name. It closes once it sees what an immediate makes there.
    Watcher,
    /// The process, which has sent itself a signal.
    Signals,
    Stdin,
    /// The async hooks of one callback.
    Hook(Hooked),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Http,
    Http2,
    Tls,
}

/// A promise is none of these, since its end is the garbage collector's to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hooked {
    Immediate,
    Tick,
    FileRequest,
}

impl Resource {
    /// The stem of its variable, and the first word of its labels.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Readable => "readable",
            Self::Writable { .. } => "writable",
            Self::PassThrough => "transform",
            Self::Client(Protocol::Http) => "request",
            Self::Client(Protocol::Http2) => "clientStream",
            Self::Client(Protocol::Tls) => "tlsSocket",
            Self::Server(Protocol::Http) => "server",
            Self::Server(Protocol::Http2) => "sessionServer",
            Self::Server(Protocol::Tls) => "tlsServer",
            Self::WebSocket => "websocket",
            Self::Child | Self::MissingChild => "child",
            Self::Worker => "worker",
            Self::ClusterWorker => "clusterWorker",
            Self::Watcher => "watcher",
            Self::Signals => "signals",
            Self::Stdin => "stdin",
            Self::Hook(_) => "hook",
        }
    }

    /// A name with a space is that of a part, whose events the resource passes on.
    #[rustfmt::skip]
    pub fn events(self) -> &'static [Event] {
        match self {
            Self::Readable => &["data", "readable", "end", "close", "error", "resume"],
            Self::Writable { .. } => &["finish", "prefinish", "drain", "close", "error"],
            Self::PassThrough => &["data", "end", "finish", "close", "error"],
            Self::Client(Protocol::Http) => &[
                "socket", "finish", "response", "res data", "res end", "res close", "close", "error",
            ],
            Self::Client(Protocol::Http2) => &[
                "session connect", "ready", "finish", "response", "data", "end", "close", "error",
                "session close",
            ],
            Self::Client(Protocol::Tls) => &[
                "connect", "secureConnect", "data", "end", "finish", "close", "error",
            ],
            Self::Server(Protocol::Http) => &[
                "listening", "connection", "request", "res finish", "res close", "req end",
                "req close", "close",
            ],
            Self::Server(Protocol::Http2) => &[
                "connection", "session", "stream", "stream end", "stream finish", "stream close",
                "session close", "close",
            ],
            Self::Server(Protocol::Tls) => &[
                "connection", "secureConnection", "peer data", "peer end", "peer finish",
                "peer close", "close",
            ],
            Self::WebSocket => &["open", "message", "close", "error"],
            Self::Child => &["spawn", "exit", "close", "stdout data", "stdout end"],
            Self::MissingChild => &["error", "close"],
            Self::Worker => &["online", "message", "exit"],
            Self::ClusterWorker => &["cluster fork", "online", "message", "disconnect", "exit"],
            Self::Watcher => &["change", "change", "close"],
            Self::Signals => &["SIGUSR2", "SIGUSR2", "SIGHUP"],
            Self::Stdin => &["data", "readable", "end", "close", "pause", "resume"],
            Self::Hook(_) => &["before", "after", "destroy"],
        }
    }

    #[rustfmt::skip]
    pub fn methods(self) -> &'static [Method] {
        match self {
            Self::Readable => &[
                "$.push('x')", "$.push(null)", "$.resume()", "$.pause()", DESTROY, FAIL,
            ],
            Self::Writable { .. } => &["$.write('x')", "$.end()", "$.end('x')", DESTROY, FAIL],
            Self::PassThrough => &["$.write('x')", "$.end('x')", "$.resume()", DESTROY, FAIL],
            Self::Client(Protocol::Http) => &[DESTROY, FAIL],
            Self::Client(Protocol::Http2) => &["$.close()", "$.session?.destroy()", DESTROY, FAIL],
            Self::Client(Protocol::Tls) => &["$.write('x')", "$.end()", DESTROY, FAIL],
            Self::Server(_) => &["$.close()"],
            Self::WebSocket => &["$.socket?.close()"],
            Self::Child => &["$.stdout.destroy()"],
            Self::MissingChild => &[],
            Self::Worker => &["$.terminate()"],
            Self::ClusterWorker => &["$.disconnect()"],
            Self::Watcher => &[
                "fs.appendFileSync('$/a', 'x')", "fs.rmSync('$/a', { force: true })", "$.close()",
            ],
            Self::Signals => &["$.kill($.pid, 'SIGUSR2')", "$.kill($.pid, 'SIGHUP')"],
            Self::Stdin => &["$.pause()", "$.resume()", DESTROY],
            Self::Hook(_) => &["$.hook.disable()"],
        }
    }

    /// The share of its statements that are calls. Where a call cuts all short, they are few.
    pub fn percent_of_calls(self) -> usize {
        match self {
            Self::Readable | Self::Writable { .. } | Self::PassThrough => 50,
            Self::Watcher | Self::Signals | Self::Stdin => 30,
            _ => 15,
        }
    }

    pub fn needs(self) -> &'static [&'static str] {
        match self {
            Self::Readable | Self::Writable { .. } | Self::PassThrough => &["node", "streams"],
            Self::Client(protocol) | Self::Server(protocol) => match protocol {
                Protocol::Http => &["node", "http", "unix"],
                Protocol::Http2 => &["node", "http2", "unix"],
                Protocol::Tls => &["node", "tls", "unix"],
            },
            Self::WebSocket => &["node", "websocket", "tcp"],
            Self::Child | Self::MissingChild => &["node", "children", "unix"],
            Self::Worker => &["node", "workers"],
            Self::ClusterWorker => &["node", "cluster", "children", "fs", "unix"],
            Self::Watcher => &["node", "fs", "fs-watch", "unix"],
            Self::Signals => &["node", "signals", "unix"],
            Self::Stdin => &["node", "stdin"],
            Self::Hook(Hooked::FileRequest) => &["node", "async-hooks", "fs"],
            Self::Hook(_) => &["node", "async-hooks"],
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
