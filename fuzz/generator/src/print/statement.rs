//! The text of each kind of statement.

use super::expression::TIMERS;
use super::{Head, Name, Printer};
use crate::op::web::Web;
use crate::op::{Action, Closer, Delay, Id, Op, ProcessEvent};
use crate::tree::Node;

impl Printer<'_> {
    pub(super) fn statement(&mut self, node: &Node) {
        let id = node.id;
        let head = |word| Head::labelled(word, node);
        match &node.op {
            Op::Log => self.line(format_args!("console.log('sync {id}');")),
            Op::BusyWait { ms } => {
                self.names.insert(Name::Block);
                self.line(format_args!("block({ms});"));
            }
            Op::Timeout { delay, unref } => self.timeout(node, *delay, *unref),
            Op::Interval { delay, runs, unref } => self.interval(node, *delay, *runs, *unref),
            Op::Immediate { unref } => {
                let before = self.binding(node) + "setImmediate(";
                self.call(&before, head("immediate"), node, ending(*unref));
            }
            Op::Tick => self.call("process.nextTick(", head("tick"), node, ");"),
            Op::Microtask => self.call("queueMicrotask(", head("microtask"), node, ");"),
            Op::Then(promise) | Op::Finally(promise) => {
                let method = if matches!(node.op, Op::Then(_)) {
                    "then"
                } else {
                    "finally"
                };
                let promise = self.promise(promise, &output_file(id));
                self.call(&format!("{promise}.{method}("), head(method), node, ");");
            }
            Op::Async => self.call("(", head("async"), node, ")();"),
            Op::Await(promise) => {
                let promise = self.promise(promise, &output_file(id));
                self.line(format_args!("await {promise};"));
                self.line(format_args!("console.log('await {id}');"));
            }
            Op::Reject => {
                let binding = self.binding(node);
                self.line(format_args!(
                    "{binding}Promise.reject(new Error('rejection {id}'));"
                ));
            }
            Op::Throw => self.line(format_args!("throw new Error('error {id}');")),
            Op::Job(job) => {
                let (word, before) = self.job(*job, &output_file(id));
                self.call(&before, head(word), node, ");");
            }
            Op::Connect { on_close } => self.connect(node, *on_close),
            Op::Connection(connection) => self.connection(node, *connection),
            Op::Channel { closer, logs_close } => self.channel(node, *closer, *logs_close),
            Op::Emitter => {
                self.names.insert(Name::Module("events"));
                self.listener(node, "events.EventEmitter", ".on('event', ", "listener");
            }
            Op::EventTarget => {
                self.listener(
                    node,
                    "EventTarget",
                    ".addEventListener('event', ",
                    "listener",
                );
            }
            Op::AbortController => {
                self.line(format_args!(
                    "const controller{id} = new AbortController();"
                ));
                let before = format!("controller{id}.signal.addEventListener('abort', ");
                self.call(&before, head("abort"), node, ");");
            }
            Op::SignalTimeout(Delay(ms)) => {
                let before = format!("AbortSignal.timeout({ms}).addEventListener('abort', ");
                self.call(&before, head("signal"), node, ");");
            }
            Op::Write => {
                let before = format!("process.stdout.write('write {id}\\n', ");
                self.call(&before, head("written"), node, ");");
            }
            Op::On(event) => self.process_listener(node, *event),
            Op::Exit { code } => self.line(format_args!("process.exit({code});")),
            Op::SetExitCode { code } => self.line(format_args!("process.exitCode = {code};")),
            Op::Web(web) => self.web(node, *web),
            Op::Make(resource) => self.make(node, *resource),
            Op::Import(imported) => self.import(node, *imported),
            Op::Use(action, target) => self.action(node, *action, *target),
        }
    }

    /// Declares the node's variable, if a statement uses it.
    pub(super) fn binding(&self, node: &Node) -> String {
        match self.script.users_of(node.id).next() {
            Some(_) => format!("const {} = ", variable(node)),
            None => String::new(),
        }
    }

    fn timeout(&mut self, node: &Node, Delay(ms): Delay, unref: bool) {
        let mut head = Head::labelled("timeout", node);
        let refresh = Op::Use(Action::Refresh, node.id);
        if self.script.nodes().any(|user| user.op == refresh) {
            head = self.first_call_only(head, node);
        }
        let before = self.binding(node) + "setTimeout(";
        self.call(&before, head, node, &format!(", {ms}{}", ending(unref)));
    }

    fn interval(&mut self, node: &Node, Delay(ms): Delay, runs: u8, unref: bool) {
        let id = node.id;
        let mut head = Head::labelled("interval", node);
        head.every_call = vec![format!(
            "if (++calls{id} >= {runs}) clearInterval(interval{id});"
        )];
        if !node.body.is_empty() {
            head.every_call.push(format!("if (calls{id} > 1) return;"));
        }
        self.line(format_args!("let calls{id} = 0;"));
        let before = format!("const interval{id} = setInterval(");
        self.call(&before, head, node, &format!(", {ms}{}", ending(unref)));
    }

    fn connect(&mut self, node: &Node, on_close: bool) {
        let id = node.id;
        let (main, other) = if on_close {
            ("close", "error")
        } else {
            ("error", "close")
        };
        self.names.insert(Name::Module("net"));
        self.line(format_args!(
            "const socket{id} = net.connect('absent.sock');"
        ));
        self.line(format_args!(
            "socket{id}.on('{other}', () => console.log('socket-{other} {id}'));"
        ));
        let head = Head::labelled(&format!("socket-{main}"), node);
        self.call(&format!("socket{id}.on('{main}', "), head, node, ");");
    }

    fn channel(&mut self, node: &Node, closer: Closer, logs_close: bool) {
        let id = node.id;
        let (sender, receiver) = (format!("channel{id}.port1"), format!("channel{id}.port2"));
        self.names
            .insert(Name::From("{ MessageChannel }", "worker_threads"));
        self.line(format_args!("const channel{id} = new MessageChannel();"));
        let mut head = Head {
            parameter: "message",
            label: "message".to_owned(),
            every_call: Vec::from_iter(
                (closer == Closer::Receiver).then(|| format!("{receiver}.close();")),
            ),
        };
        if self.script.users_of(id).next().is_some() {
            head = self.first_call_only(head, node);
        }
        self.call(&format!("{receiver}.on('message', "), head, node, ");");
        if logs_close {
            self.line(format_args!(
                "{receiver}.on('close', () => console.log('port-close {id}'));"
            ));
        }
        self.line(format_args!("{sender}.postMessage('message {id}');"));
        match closer {
            Closer::Receiver => {}
            Closer::SenderAtOnce => self.line(format_args!("{sender}.close();")),
            Closer::SenderInImmediate => {
                self.line(format_args!("setImmediate(() => {sender}.close());"))
            }
            Closer::SenderInTimeout => {
                self.line(format_args!("setTimeout(() => {sender}.close(), 2);"))
            }
        }
    }

    fn listener(&mut self, node: &Node, class: &str, listen: &str, word: &str) {
        let variable = variable(node);
        self.line(format_args!("const {variable} = new {class}();"));
        let head = self.first_call_only(Head::labelled(word, node), node);
        self.call(&format!("{variable}{listen}"), head, node, ");");
    }

    fn process_listener(&mut self, node: &Node, event: ProcessEvent) {
        let id = node.id;
        let (name, parameter, detail) = match event {
            ProcessEvent::UncaughtException => ("uncaughtException", "error", "error.message"),
            ProcessEvent::UnhandledRejection => ("unhandledRejection", "error", "error.message"),
            ProcessEvent::RejectionHandled => ("rejectionHandled", "", ""),
            ProcessEvent::BeforeExit => ("beforeExit", "", ""),
            ProcessEvent::Exit => ("exit", "code", "code"),
        };
        let mut head = Head::labelled(name, node);
        if !parameter.is_empty() {
            head.parameter = parameter;
            head.label = format!("`{name} {id}: ${{{detail}}}`");
        }
        if event != ProcessEvent::Exit {
            head = self.first_call_only(head, node);
        }
        self.call(&format!("process.on('{name}', "), head, node, ");");
    }

    fn action(&mut self, node: &Node, action: Action, target: Id) {
        let id = node.id;
        let script = self.script;
        let target = script.nodes().find(|node| node.id == target);
        let target = target.expect("a repaired script has every handle that it uses");
        let handle = variable(target);
        let head = |word| Head::labelled(word, node);
        let method = match (action, &target.op) {
            (Action::Web(action), _) => return self.web_action(node, action, target),
            (Action::Socket(action), _) => return self.socket_action(node, action, target.id),
            (Action::Listen(event), Op::Make(resource)) => {
                return self.listen(node, *resource, &handle, event);
            }
            (Action::Listen(_), _) => unreachable!("a repaired script listens only to resources"),
            (Action::Call(method), _) => return self.invoke(node, &handle, method),
            (Action::Clear, Op::Web(Web::Frame)) => {
                return self.line(format_args!("cancelAnimationFrame({handle});"));
            }
            (Action::Clear, Op::Web(_)) => "disconnect()",
            (Action::Clear, op) => {
                let kind = match op {
                    Op::Timeout { .. } => "Timeout",
                    Op::Interval { .. } => "Interval",
                    _ => "Immediate",
                };
                return self.line(format_args!("clear{kind}({handle});"));
            }
            (Action::Catch, _) => {
                return self.call(&format!("{handle}.catch("), head("catch"), node, ");");
            }
            (Action::Once, _) => {
                let before = format!("events.once({handle}, 'event').then(");
                return self.call(&before, head("once"), node, ");");
            }
            (Action::Sleep(Delay(ms)), _) => {
                self.names.insert(TIMERS);
                let sleep = format!("timers.setTimeout({ms}, null, {{ signal: {handle}.signal }})");
                let after = format!(", () => console.log('aborted {id}'));");
                return self.call(&format!("{sleep}.then("), head("slept"), node, &after);
            }
            (Action::Post, _) => &format!("port1.postMessage('message {id}')"),
            (Action::Emit, Op::Emitter) => "emit('event')",
            (Action::Emit, _) => "dispatchEvent(new Event('event'))",
            (Action::RemoveListeners, _) => "removeAllListeners('event')",
            (Action::Ref, _) => "ref()",
            (Action::Unref, _) => "unref()",
            (Action::Refresh, _) => "refresh()",
            (Action::Destroy, _) => "destroy()",
            (Action::Abort, _) => "abort()",
        };
        self.line(format_args!("{handle}.{method};"));
        if matches!(action, Action::Emit | Action::Abort) {
            self.line(format_args!("console.log('sync {id}');"));
        }
    }
}

fn variable(node: &Node) -> String {
    let noun = match node.op {
        Op::Timeout { .. } => "timeout",
        Op::Interval { .. } => "interval",
        Op::Immediate { .. } => "immediate",
        Op::Reject => "rejection",
        Op::Connect { .. } => "socket",
        Op::Channel { .. } | Op::Web(Web::Port(_)) => "channel",
        Op::Web(Web::Frame) => "frame",
        Op::Web(Web::Observer { .. }) => "observer",
        Op::Emitter => "emitter",
        Op::Make(resource) => resource.noun(),
        Op::AbortController => "controller",
        _ => "target",
    };
    format!("{noun}{}", node.id)
}

fn ending(unref: bool) -> &'static str {
    if unref { ").unref();" } else { ");" }
}

/// Overlapping writes to one path would race in the file system, which the loop does not model.
fn output_file(id: Id) -> String {
    format!("output{id}")
}
