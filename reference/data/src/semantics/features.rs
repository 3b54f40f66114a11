//! The features that a case or a generated program can need.

use super::Release;

/// Every feature, with what it means. A profile lists those that it lacks.
pub const FEATURES: &[(&str, &str)] = &[
    (
        "abort-signal",
        "AbortController, AbortSignal and signal options",
    ),
    ("async-context", "AsyncLocalStorage"),
    ("async-hooks", "createHook and the ids of async_hooks"),
    ("await", "await that resumes after one microtask"),
    ("busy-wait", "blocking the main thread on a real clock"),
    ("children", "the child_process module"),
    ("cluster", "the cluster module"),
    ("crypto", "crypto.pbkdf2 and crypto.randomBytes"),
    ("dgram", "UDP sockets, and dns.Resolver"),
    ("dns", "dns.lookup of localhost"),
    (
        "dom",
        "window, document, MutationObserver and animation frames",
    ),
    ("esm", "ES modules"),
    ("event-target", "the EventTarget and Event globals"),
    (
        "fatal-rejections",
        "a rejection that nobody handles is an uncaught exception",
    ),
    ("fetch", "fetch and Response"),
    (
        "fractional-delay",
        "a timer's delay that is cut to a whole number",
    ),
    ("fs", "the fs module"),
    ("fs-watch", "fs.watch"),
    ("has-ref", "hasRef() on timers and immediates"),
    ("http", "the http module"),
    ("http2", "the http2 module"),
    ("import", "import()"),
    ("message-channel", "MessageChannel"),
    (
        "modern-syntax",
        "class fields, ?., ??, Promise.any and Promise.allSettled",
    ),
    ("net", "a failed net.connect to a Unix path"),
    (
        "node",
        "process, require, setImmediate and Node's timer objects",
    ),
    ("node-prefix", "node: before a built-in module's name"),
    ("performance", "the performance global"),
    (
        "process-events",
        "beforeExit, exit, uncaughtException and the rejection events",
    ),
    ("queue-microtask", "queueMicrotask"),
    ("refresh", "refresh() on timers"),
    (
        "refresh-after-unref",
        "refresh() on a timer that was unref'd and has finished",
    ),
    (
        "signals",
        "listeners for signals that the process sends itself",
    ),
    (
        "sockets",
        "net over TCP and Unix sockets, with the streams of Node 18 and later",
    ),
    (
        "stdin",
        "standard input, which is then the program's own file",
    ),
    ("streams", "the stream module, and file streams"),
    ("survive-throw", "going on after an uncaught exception"),
    ("tcp", "servers and connections on loopback"),
    ("timers-promises", "timers/promises and its scheduler"),
    ("tls", "the tls module"),
    ("top-level-await", "await at the top of an ES module"),
    ("typescript", "TypeScript whose types can be stripped"),
    ("unix", "a Unix-like system"),
    ("unref", "ref() and unref() on timers and immediates"),
    ("web-streams", "ReadableStream and its kin"),
    ("websocket", "the WebSocket global"),
    ("workers", "worker threads"),
    ("zlib", "the zlib module"),
];

pub(super) const LACKED_BY_BROWSERS: &[&str] = &[
    "crypto",
    "dns",
    "esm",
    "fatal-rejections",
    "fs",
    "has-ref",
    "net",
    "node",
    "node-prefix",
    "process-events",
    "refresh",
    "sockets",
    "timers-promises",
    "top-level-await",
    "typescript",
    "unref",
    "zlib",
];

/// Each feature that not every Node has, with the releases that completed it.
const ARRIVALS: &[(&str, &[(u32, u32)])] = &[
    ("abort-signal", &[(16, 14), (17, 3)]),
    ("await", &[(12, 0)]),
    ("esm", &[(12, 0)]),
    ("event-target", &[(15, 0)]),
    ("fatal-rejections", &[(15, 0)]),
    ("fractional-delay", &[(12, 0)]),
    ("has-ref", &[(12, 0)]),
    ("message-channel", &[(12, 0)]),
    ("modern-syntax", &[(15, 0)]),
    ("node-prefix", &[(14, 18), (16, 0)]),
    ("performance", &[(16, 0)]),
    ("queue-microtask", &[(12, 0)]),
    ("refresh-after-unref", &[(12, 0)]),
    ("sockets", &[(18, 0)]),
    ("survive-throw", &[(12, 0)]),
    ("timers-promises", &[(16, 14), (17, 3)]),
    ("top-level-await", &[(14, 8)]),
    ("typescript", &[(22, 18), (23, 6)]),
    ("websocket", &[(22, 0)]),
];

pub(super) fn lacked_by_node(release: Release) -> Vec<&'static str> {
    let late = ARRIVALS.iter().filter(|(_, firsts)| !release.has(firsts));
    ["dom"]
        .into_iter()
        .chain(late.map(|(name, _)| *name))
        .collect()
}
