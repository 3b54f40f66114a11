//! How each resource is made, with the peer that it talks to. In this text, `$` is the resource's
//! name and `#` its number. A peer listens on a path where it can, since that needs no wait for a
//! port's number.

use super::Name;
use crate::op::api::{Hooked, Protocol, Resource};

#[derive(Default)]
pub(super) struct Recipe {
    pub modules: &'static [&'static str],
    pub helper: Option<Name>,
    pub before: &'static [&'static str],
    /// An emitter.
    pub value: &'static str,
    /// Each part, and the statement that passes on its events, which stand in for `...`.
    pub parts: &'static [(&'static str, &'static str)],
    pub after: &'static [&'static str],
}

/// Passes a part's events on to its resource, on which a listener can be set from the start.
pub(super) const RELAY: &str = "\
const relay = (to, name, part, ...events) => {
  for (const event of events) part.on(event, () => to.emit(`${name} ${event}`));
};
";

/// A key made of a constant, and an unsigned certificate for it that never expires.
pub(super) const IDENTITY: &str = r"const identity = () => {
  const der = (tag, hex) => tag + (hex.length > 254 ? '81' : '') + Buffer.of(hex.length / 2).toString('hex') + hex;
  const sec1 = der('30', `020101${der('04', '01'.repeat(32))}a00a06082a8648ce3d030107`);
  const key = crypto.createPrivateKey({ key: Buffer.from(sec1, 'hex'), format: 'der', type: 'sec1' });
  const spki = crypto.createPublicKey(key).export({ format: 'der', type: 'spki' }).toString('hex');
  const [ecdsa, name] = ['300a06082a8648ce3d040302', '300c310a300806035504030c0161'];
  const dates = der('30', Buffer.from('\x17\r000101000000Z\x18\x0f99991231235959Z').toString('hex'));
  const body = der('30', `a003020102020101${ecdsa}${name}${dates}${name}${spki}`);
  const cert = Buffer.from(der('30', `${body}${ecdsa}0309003006020101020101`), 'hex').toString('base64');
  const pem = `-----BEGIN CERTIFICATE-----\n${cert.replace(/.{64}/g, '$&\n')}\n-----END CERTIFICATE-----\n`;
  return { key: key.export({ format: 'pem', type: 'pkcs8' }), cert: pem };
};
";

/// A WebSocket needs its server's port, so an emitter stands for it from the start.
pub(super) const OPEN_WEBSOCKET: &str = r"const openWebSocket = () => {
  const emitter = new events.EventEmitter();
  const server = net.createServer((peer) => peer.on('error', () => {}).once('data', (request) => {
    const key = `${/sec-websocket-key: (\S+)/i.exec(request)[1]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const proof = crypto.createHash('sha1').update(key).digest('base64');
    const head = `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${proof}`;
    peer.end(`${head}\r\n\r\n\x81\x01x\x88\x02\x03\xe8`, 'latin1');
  }).unref());
  server.unref().listen(0, '127.0.0.1', () => {
    emitter.socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
    for (const event of ['open', 'message', 'close', 'error']) emitter.socket.addEventListener(event, () => emitter.emit(event));
  });
  return emitter;
};
";

/// Emits the hooks of the first resource that `start` makes.
pub(super) const HOOKS_OF: &str = "\
const hooksOf = (start) => {
  const emitter = new events.EventEmitter();
  const pass = (event) => (id) => id === emitter.id && emitter.emit(event);
  const hooks = { init: (id) => (emitter.id ??= id), before: pass('before'), after: pass('after'), destroy: pass('destroy') };
  emitter.hook = async_hooks.createHook(hooks).enable();
  start(() => {});
  return emitter;
};
";

pub(super) fn recipe(resource: Resource) -> Recipe {
    let plain = |modules, value| Recipe {
        modules,
        value,
        ..Recipe::default()
    };
    match resource {
        Resource::Readable => plain(&["stream"], "new stream.Readable({ read() {} })"),
        Resource::Writable { is_slow: false } => plain(
            &["stream"],
            "new stream.Writable({ highWaterMark: 1, write: (chunk, encoding, done) => done() })",
        ),
        Resource::Writable { is_slow: true } => plain(
            &["stream"],
            "new stream.Writable({ highWaterMark: 1, \
             write: (chunk, encoding, done) => setImmediate(done) })",
        ),
        Resource::PassThrough => plain(&["stream"], "new stream.PassThrough()"),
        Resource::Client(protocol) => client(protocol),
        Resource::Server(protocol) => server(protocol),
        Resource::WebSocket => Recipe {
            helper: Some(Name::OpenWebSocket),
            ..plain(&["crypto", "events", "net"], "openWebSocket()")
        },
        Resource::Child => Recipe {
            parts: &[("stdout", "relay($.stdout.resume(), ...);")],
            ..plain(
                &["child_process"],
                "child_process.spawn('printf', ['x'], { stdio: ['ignore', 'pipe', 'ignore'] })",
            )
        },
        Resource::MissingChild => plain(
            &["child_process"],
            "child_process.spawn('./absent', { stdio: ['ignore', 'pipe', 'ignore'] })",
        ),
        Resource::Worker => plain(
            &["worker_threads"],
            "new worker_threads.Worker('require(\"worker_threads\").parentPort.postMessage(1)', \
             { eval: true })",
        ),
        Resource::ClusterWorker => Recipe {
            before: &[
                "fs.writeFileSync('$.cjs', 'require(\"node:cluster\").worker.send(1, () => process.exit())');",
                "cluster.setupPrimary({ exec: '$.cjs', stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });",
            ],
            parts: &[("cluster", "relay(cluster, ...);")],
            ..plain(&["cluster", "fs"], "cluster.fork()")
        },
        Resource::Watcher => Recipe {
            before: &["fs.mkdirSync('$');"],
            after: &[
                "$.on('change', (type, name) => name === 'last' && $.close());",
                "setImmediate(() => fs.mkdirSync('$/last'));",
            ],
            ..plain(&["fs"], "fs.watch('$')")
        },
        Resource::Signals => Recipe {
            // A listener keeps a signal from ending the process, but does not keep the loop alive.
            after: &["$.kill($.pid, 'SIGUSR2');", "setImmediate(() => {});"],
            ..plain(
                &[],
                "process.on('SIGUSR2', () => {}).on('SIGHUP', () => {})",
            )
        },
        Resource::Stdin => plain(&[], "process.stdin.resume()"),
        Resource::Hook(hooked) => Recipe {
            helper: Some(Name::HooksOf),
            ..match hooked {
                Hooked::Immediate => plain(&["async_hooks", "events"], "hooksOf(setImmediate)"),
                Hooked::Tick => plain(&["async_hooks", "events"], "hooksOf(process.nextTick)"),
                Hooked::FileRequest => plain(
                    &["async_hooks", "events", "fs"],
                    "hooksOf((done) => fs.access('.', done))",
                ),
            }
        },
    }
}

fn client(protocol: Protocol) -> Recipe {
    match protocol {
        Protocol::Http => Recipe {
            modules: &["http", "net"],
            before: &[
                "net.createServer((socket) => socket.on('error', () => {}).once('data', () => \
                 socket.end('HTTP/1.1 200 OK\\r\\nContent-Length: 1\\r\\n\\r\\nx')))\
                 .listen('http#.sock').unref();",
            ],
            value: "http.get({ socketPath: 'http#.sock', agent: false })",
            parts: &[(
                "res",
                "$.on('response', (res) => relay(res.resume(), ...));",
            )],
            ..Recipe::default()
        },
        Protocol::Http2 => Recipe {
            modules: &["http2", "net"],
            before: &[
                "http2.createServer((req, res) => res.end('x')).listen('$.sock').unref();",
                CONNECT_SESSION,
            ],
            value: "session#.request().resume().on('close', () => session#.close())",
            parts: &[("session", "relay(session#, ...);")],
            ..Recipe::default()
        },
        Protocol::Tls => Recipe {
            modules: &["crypto", "tls"],
            helper: Some(Name::Identity),
            before: &[
                "tls.createServer(identity(), (peer) => peer.on('error', () => {}).resume().end('x'))\
                 .listen('$.sock').unref();",
            ],
            value: "tls.connect({ path: '$.sock', ca: [], rejectUnauthorized: false }).resume()",
            ..Recipe::default()
        },
    }
}

const CONNECT_SESSION: &str = "const session# = http2.connect('http://localhost', \
    { createConnection: () => net.connect('$.sock') }).on('error', () => {});";

fn server(protocol: Protocol) -> Recipe {
    match protocol {
        Protocol::Http => Recipe {
            modules: &["http", "net"],
            value: "http.createServer((req, res) => res.end('ok')).listen('http#.sock').unref()",
            parts: &[
                ("req", "$.on('request', (req, res) => relay(req, ...));"),
                ("res", "$.on('request', (req, res) => relay(res, ...));"),
            ],
            after: &["net.connect('http#.sock').on('error', () => {}).resume()\
                 .write('GET / HTTP/1.1\\r\\nHost: a\\r\\nConnection: close\\r\\n\\r\\n');"],
            ..Recipe::default()
        },
        Protocol::Http2 => Recipe {
            modules: &["http2", "net"],
            value: "http2.createServer((req, res) => res.end('x')).listen('$.sock').unref()",
            parts: &[
                (
                    "session",
                    "$.on('session', (session) => relay(session, ...));",
                ),
                ("stream", "$.on('stream', (stream) => relay(stream, ...));"),
            ],
            after: &[
                CONNECT_SESSION,
                "session#.request().resume().on('error', () => {}).on('close', () => session#.close());",
            ],
            ..Recipe::default()
        },
        Protocol::Tls => Recipe {
            modules: &["crypto", "tls"],
            helper: Some(Name::Identity),
            value: "tls.createServer(identity(), (peer) => peer.on('error', () => {}).resume())\
                    .listen('$.sock').unref()",
            parts: &[(
                "peer",
                "$.on('secureConnection', (peer) => relay(peer, ...));",
            )],
            after: &[
                "tls.connect({ path: '$.sock', ca: [], rejectUnauthorized: false })\
                 .on('error', () => {}).resume().end('x');",
            ],
            ..Recipe::default()
        },
    }
}
