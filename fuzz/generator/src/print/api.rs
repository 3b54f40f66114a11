//! The text of statements over streams, HTTP, children, workers and `import()`.

use std::collections::BTreeSet;

use super::{Head, Name, Printer};
use crate::op::Op;
use crate::op::api::{Event, Imported, Resource};
use crate::tree::Node;

/// Passes a part's events on to its resource, on which a listener can be set from the start.
pub(super) const RELAY: &str = "\
const relay = (to, name, part, ...events) => {
  for (const event of events) part.on(event, () => to.emit(`${name} ${event}`));
};
";

const IGNORE_ERRORS: &str = ".on('error', () => {})";
const ANSWER: &str = r"'HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\nx'";
const QUESTION: &str = r"'GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n'";

impl Printer<'_> {
    /// A peer listens on a path, since that needs no wait for a port's number.
    pub(super) fn make(&mut self, node: &Node, resource: Resource) {
        let (id, name) = (node.id, format!("{}{}", resource.noun(), node.id));
        let path = format!("'http{id}.sock'");
        let (modules, value): (&[&str], String) = match resource {
            Resource::Readable => (&["stream"], "new stream.Readable({ read() {} })".into()),
            Resource::Writable { is_slow } => {
                let done = if is_slow {
                    "setImmediate(done)"
                } else {
                    "done()"
                };
                let hook = format!("write: (chunk, encoding, done) => {done}");
                let value = format!("new stream.Writable({{ highWaterMark: 1, {hook} }})");
                (&["stream"], value)
            }
            Resource::PassThrough => (&["stream"], "new stream.PassThrough()".into()),
            Resource::Request => {
                let serve =
                    format!("socket{IGNORE_ERRORS}.once('data', () => socket.end({ANSWER}))");
                self.line(format_args!(
                    "net.createServer((socket) => {serve}).listen({path}).unref();"
                ));
                let value = format!("http.get({{ socketPath: {path}, agent: false }})");
                (&["http", "net"], value)
            }
            Resource::Server => {
                let serve = "(req, res) => res.end('ok')";
                let value = format!("http.createServer({serve}).listen({path}).unref()");
                (&["http", "net"], value)
            }
            Resource::Child | Resource::MissingChild => {
                let program = if resource == Resource::Child {
                    "'printf', ['x']"
                } else {
                    "'./absent'"
                };
                let value = format!(
                    "child_process.spawn({program}, {{ stdio: ['ignore', 'pipe', 'ignore'] }})"
                );
                (&["child_process"], value)
            }
            Resource::Worker => {
                let code = "'require(\"worker_threads\").parentPort.postMessage(1)'";
                let value = format!("new worker_threads.Worker({code}, {{ eval: true }})");
                (&["worker_threads"], value)
            }
        };
        self.names.extend(modules.iter().copied().map(Name::Module));
        self.line(format_args!("const {name} = {value}{IGNORE_ERRORS};"));
        self.relay_parts(node, &name);
        if resource == Resource::Server {
            self.line(format_args!(
                "net.connect({path}){IGNORE_ERRORS}.resume().write({QUESTION});"
            ));
        }
    }

    /// Only the events that are listened to, so that a shrunk program has no more than it needs.
    fn relay_parts(&mut self, node: &Node, name: &str) {
        let script = self.script;
        let heard = || script.users_of(node.id).filter_map(|user| user.op.event());
        for part in ["req", "res", "stdout"] {
            let own = heard().filter_map(|event| event.strip_prefix(part)?.strip_prefix(' '));
            let events: BTreeSet<String> = own.map(|event| format!("'{event}'")).collect();
            if events.is_empty() {
                continue;
            }
            self.names.insert(Name::Relay);
            let events = Vec::from_iter(events).join(", ");
            let relay = |object: &str| format!("relay({name}, '{part}', {object}, {events})");
            match node.op {
                Op::Make(Resource::Server) => self.line(format_args!(
                    "{name}.on('request', (req, res) => {});",
                    relay(part)
                )),
                Op::Make(Resource::Request) => self.line(format_args!(
                    "{name}.on('response', (res) => {});",
                    relay("res.resume()")
                )),
                _ => self.line(format_args!(
                    "{};",
                    relay(&format!("{name}.stdout.resume()"))
                )),
            }
        }
    }

    pub(super) fn listen(&mut self, node: &Node, resource: Resource, handle: &str, event: Event) {
        let head = Head::labelled(&format!("{} {event}", resource.noun()), node);
        let head = self.first_call_only(head, node);
        self.call(&format!("{handle}.on('{event}', "), head, node, ");");
    }

    pub(super) fn import(&mut self, node: &Node, imported: Imported) {
        let log = |word: &str| format!("console.log(\"{word} {}\")", node.id);
        let code = match imported {
            Imported::BuiltIn => None,
            Imported::Plain => Some(log("module")),
            Imported::Queueing => Some(format!(
                "process.nextTick(() => {}); queueMicrotask(() => {})",
                log("tick"),
                log("promise")
            )),
            Imported::Awaiting => Some(format!(
                "await new Promise(setImmediate); {}",
                log("module")
            )),
        };
        let url = code.map_or("node:path".to_owned(), |code| {
            format!("data:text/javascript,{code}")
        });
        let before = format!("import('{url}').then(");
        self.call(&before, Head::labelled("import", node), node, ");");
    }
}
