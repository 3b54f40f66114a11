//! The text of a connection, and of what is done with it.

use super::{Head, Name, Printer};
use crate::op::socket::{Connection, Deed, Reading, Setup, Side, SocketAction};
use crate::op::{Delay, Id};
use crate::tree::Node;

impl Side {
    fn word(self) -> &'static str {
        match self {
            Self::Client => "client",
            Self::Peer => "peer",
        }
    }
}

fn options(setup: Setup) -> Vec<&'static str> {
    let half_open = setup.is_half_open.then_some("allowHalfOpen: true");
    let narrow = setup.is_narrow.then_some("highWaterMark: 2");
    half_open.into_iter().chain(narrow).collect()
}

/// The listeners that print all that happens to one end, and those that see to it that it ends.
fn listeners(socket: &str, side: Side, setup: Setup, id: Id) -> Vec<String> {
    let word = side.word();
    let (events, data) = (
        "'end', 'finish', 'close'",
        format!("`{word}-data {id} ${{data}}`"),
    );
    let mut lines = vec![
        format!(
            "for (const event of [{events}]) {socket}.on(event, () => console.log(`{word}-${{event}} {id}`));"
        ),
        format!(
            "{socket}.on('error', (error) => console.log(`{word}-error {id} ${{error.code}}`));"
        ),
        match setup.reading {
            Reading::Pulling => format!(
                "{socket}.on('readable', () => {{ for (let data; (data = {socket}.read()); ) console.log({data}); }});"
            ),
            _ => format!("{socket}.on('data', (data) => console.log({data}));"),
        },
    ];
    if setup.reading == Reading::Echoing {
        lines.push(format!("{socket}.pipe({socket});"));
    }
    if setup.is_half_open {
        lines.push(format!(
            "{socket}.on('end', () => setImmediate(() => {socket}.end()));"
        ));
    }
    lines
}

impl Printer<'_> {
    pub(super) fn connection(&mut self, node: &Node, connection: Connection) {
        let id = node.id;
        let (server, client) = (format!("server{id}"), format!("client{id}"));
        let end_soon = |socket: &str| match connection.closes_in_timeout {
            true => format!("setTimeout(() => {socket}.end(), 2)"),
            false => format!("setImmediate(() => {socket}.end())"),
        };
        self.names.insert(Name::Module("net"));
        self.line(format_args!("let peer{id};"));
        let settings = match options(connection.peer).join(", ") {
            none if none.is_empty() => none,
            some => format!("{{ {some} }}, "),
        };
        self.line(format_args!(
            "const {server} = net.createServer({settings}(socket) => {{"
        ));
        self.depth += 1;
        self.line(format_args!("console.log('connection {id}');"));
        if connection.has_visitor {
            self.line(format_args!("if (peer{id}) return socket.destroy();"));
        }
        self.line(format_args!("peer{id} = socket;"));
        for line in listeners("socket", Side::Peer, connection.peer, id) {
            self.line(line);
        }
        if connection.closer == Side::Peer {
            self.line(end_soon("socket") + ";");
        }
        self.depth -= 1;
        self.line("});");

        let (at, to) = match connection.is_tcp {
            true => (
                "0, '127.0.0.1'".to_owned(),
                format!("port: {server}.address().port, host: '127.0.0.1'"),
            ),
            false => (format!("'{id}.sock'"), format!("path: '{id}.sock'")),
        };
        let settings = [vec![to.as_str()], options(connection.client)]
            .concat()
            .join(", ");
        let mut head = Head::labelled("listening", node);
        let lines = &mut head.every_call;
        lines.push(format!(
            "const {client} = net.connect({{ {settings} }}, () => console.log('connect {id}'));"
        ));
        lines.extend(listeners(&client, Side::Client, connection.client, id));
        lines.push(format!(
            "for (const event of ['error', 'close']) {client}.on(event, () => {server}.close());"
        ));
        if connection.closer == Side::Client {
            lines.push(format!(
                "{client}.on('connect', () => {});",
                end_soon(&client)
            ));
        }
        if connection.has_visitor {
            lines.push(format!(
                "net.connect({{ {to} }}).on('error', () => {{}}).resume().end();"
            ));
        }
        self.call(&format!("{server}.listen({at}, "), head, node, ");");
    }

    pub(super) fn socket_action(&mut self, node: &Node, action: SocketAction, connection: Id) {
        let (method, word) = match action {
            SocketAction::Accept => ("once('connection', ", "accepted"),
            SocketAction::CloseServer => ("close(", "server-close"),
            SocketAction::At(side, deed) => return self.deed(node, side, deed, connection),
        };
        let before = format!("server{connection}.{method}");
        self.call(&before, Head::labelled(word, node), node, ");");
    }

    fn deed(&mut self, node: &Node, side: Side, deed: Deed, connection: Id) {
        let id = node.id;
        let socket = match side {
            Side::Client => format!("client{connection}"),
            Side::Peer => format!("peer{connection}?"),
        };
        let with_code = |word: &str| Head {
            parameter: "error",
            label: format!("`{word} {id} ${{error?.code ?? 'ok'}}`"),
            every_call: Vec::new(),
        };
        let (before, head) = match deed {
            Deed::Write { calls_back: true } => (format!("write('w{id}', "), with_code("sent")),
            Deed::End {
                writes,
                calls_back: true,
            } => {
                let data = if writes {
                    format!("'e{id}', ")
                } else {
                    String::new()
                };
                (format!("end({data}"), with_code("ended"))
            }
            Deed::Once(event) => (
                format!("once('{event}', "),
                Head::labelled(&format!("on-{event}"), node),
            ),
            Deed::Timeout(Delay(ms)) => {
                (format!("setTimeout({ms}, "), Head::labelled("idle", node))
            }
            _ => return self.plain_deed(&socket, deed, id),
        };
        self.call(&format!("{socket}.{before}"), head, node, ");");
    }

    /// Those that take no callback.
    fn plain_deed(&mut self, socket: &str, deed: Deed, id: Id) {
        let call = match deed {
            Deed::Write { .. } => {
                return self.line(format_args!(
                    "console.log(`write {id} ${{{socket}.write('w{id}')}}`);"
                ));
            }
            Deed::End { writes: true, .. } => &format!("end('e{id}')"),
            Deed::Destroy { with_error: true } => &format!("destroy(new Error('error {id}'))"),
            Deed::Destroy { .. } => "destroy()",
            // Between `end()` and `finish`, it would make Node hang at its exit.
            Deed::Reset => {
                let reset = format!("{socket}.resetAndDestroy();");
                return self.line(format_args!("if ({socket}.readyState === 'open') {reset}"));
            }
            Deed::Pause => "pause()",
            Deed::Cork => "cork()",
            Deed::Unref => "unref()",
            Deed::End { .. } | Deed::Once(_) | Deed::Timeout(_) => "end()",
        };
        self.line(format_args!("{socket}.{call};"));
        match deed {
            Deed::Pause => self.line(format_args!("setImmediate(() => {socket}.resume());")),
            Deed::Cork => self.line(format_args!("process.nextTick(() => {socket}.uncork());")),
            _ => {}
        }
    }
}
