//! The features that a case or a generated program can need.

/// Every feature, with what it means. A profile lists those that it lacks.
pub const FEATURES: &[(&str, &str)] = &[
    (
        "abort-signal",
        "AbortController, AbortSignal and signal options",
    ),
    ("async-context", "AsyncLocalStorage"),
    ("await", "await that resumes after one microtask"),
    ("busy-wait", "blocking the main thread on a real clock"),
    ("children", "the child_process module"),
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
    ("has-ref", "hasRef() on timers and immediates"),
    ("http", "the http module"),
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
    ("streams", "the stream module, and file streams"),
    ("survive-throw", "going on after an uncaught exception"),
    ("tcp", "servers and connections on loopback"),
    ("timers-promises", "timers/promises and its scheduler"),
    ("top-level-await", "await at the top of an ES module"),
    ("typescript", "TypeScript whose types can be stripped"),
    ("unix", "a Unix-like system"),
    ("unref", "ref() and unref() on timers and immediates"),
    ("web-streams", "ReadableStream and its kin"),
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
    "timers-promises",
    "top-level-await",
    "typescript",
    "unref",
    "zlib",
];

pub(super) fn lacked_by_node(major: u32) -> Vec<&'static str> {
    let mut lacks = vec!["dom"];
    if major < 22 {
        lacks.push("typescript");
    }
    if major < 18 {
        lacks.extend([
            "abort-signal",
            "event-target",
            "fatal-rejections",
            "modern-syntax",
            "node-prefix",
            "performance",
            "timers-promises",
            "top-level-await",
        ]);
    }
    if major < 12 {
        lacks.extend([
            "await",
            "esm",
            "fractional-delay",
            "has-ref",
            "message-channel",
            "queue-microtask",
            "refresh-after-unref",
            "survive-throw",
        ]);
    }
    lacks
}
