//! Sockets, real and simulated. Each text in `sockets/` is what Node 20 printed.
#![cfg(target_os = "linux")]

use std::cell::RefCell;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use loop_litmus_data::{
    Comparison, Ending, Limits, NoVerdict, Observation, Profile, Streams, Verdict,
};
use loop_litmus_reference::{Model, Program, run};

const MEMBERS: (&str, &str) = (
    include_str!("sockets/members.cjs"),
    include_str!("sockets/members.txt"),
);

const OPTIONS: (&str, &str) = (
    include_str!("sockets/options.cjs"),
    include_str!("sockets/options.txt"),
);

fn node_20() -> Profile {
    Profile::for_node(20, None).0
}

fn program_in(folder: &Path, source: &str) -> Program {
    Program::from_source(folder.join("main.cjs"), source.to_owned())
}

fn model(source: &str) -> Model {
    let program = program_in(Path::new("/no-such-place"), source);
    Model::new(program, node_20(), Comparison::default()).unwrap()
}

fn judge(source: &str, text: &str) -> Verdict {
    let observation = Observation::from_text(text, Ending::Exited(0), Streams::Stdout);
    model(source).judge(&observation, &Limits::default())
}

fn run_for_real(source: &str, mut print: impl FnMut(&str) + 'static) {
    let folder = tempfile::tempdir().unwrap();
    let (program, patience) = (program_in(folder.path(), source), Duration::from_secs(60));
    let ended = run(&program, &node_20(), Some(patience), move |_, text| {
        print(text)
    });
    assert_eq!(ended.unwrap(), Ok(0));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// A program in which `socket` and `client` are the two ends of a TCP connection.
fn connected(server: &str, client: &str) -> String {
    format!(
        "const net = require('net');
        const server = net.createServer((socket) => {{ server.close(); {server} }});
        server.listen(0, '127.0.0.1', () => {{
          const client = net.connect(server.address().port, '127.0.0.1', () => {{ {client} }});
        }});"
    )
}

fn assert_both_worlds_print((source, expected): (&str, &str)) {
    let calmest = model(source).survey(&Limits::default()).calmest.unwrap();
    assert_eq!(calmest.lines, expected.lines().collect::<Vec<_>>());

    let printed = Rc::new(RefCell::new(String::new()));
    let sink = Rc::clone(&printed);
    run_for_real(source, move |text| sink.borrow_mut().push_str(text));
    assert_eq!(*printed.borrow(), expected);
}

#[test]
fn both_worlds_print_what_node_does() {
    assert_both_worlds_print(MEMBERS);
}

#[test]
fn a_socket_reads_into_its_own_buffer_and_obeys_its_signal() {
    assert_both_worlds_print(OPTIONS);
}

#[test]
fn a_real_server_echoes_to_another_thread_through_full_buffers() {
    let (ports, port) = mpsc::channel::<u16>();
    let client = std::thread::spawn(move || {
        let sent: Vec<u8> = (0..12_000_000_u32).map(|at| (at % 251) as u8).collect();
        let stream = TcpStream::connect(("127.0.0.1", port.recv().unwrap())).unwrap();
        let mut echoed = Vec::new();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                (&stream).write_all(&sent).unwrap();
                stream.shutdown(Shutdown::Write).unwrap();
            });
            (&stream).read_to_end(&mut echoed).unwrap();
        });
        echoed == sent
    });
    let source = "const server = require('net').createServer((socket) => {
          server.close();
          socket.pipe(socket);
        }).listen(0, '127.0.0.1', () => console.log(server.address().port));";
    run_for_real(source, move |text| {
        ports.send(text.trim().parse().unwrap()).unwrap();
    });
    assert!(client.join().unwrap());
}

#[test]
fn writes_are_joined_in_order_and_never_cut() {
    let source = connected(
        "socket.on('data', (data) => console.log(`${data}`));",
        "client.write('ab'); client.write('c'); client.end('d');",
    );
    let found = model(&source).explore(&Limits::default());
    let mut orders: Vec<_> = found.orders.iter().map(|o| o.lines.join(" ")).collect();
    orders.sort();
    assert_eq!(orders, ["ab c d", "ab cd", "abc d", "abcd"]);
    assert_eq!(found.incomplete, None);
    assert!(matches!(judge(&source, "a\nbcd\n"), Verdict::Violation(_)));
}

#[test]
fn the_schedule_of_each_order_leads_back_to_it() {
    let source = connected(
        "console.log('accepted'); socket.on('data', (data) => console.log(`${data}`));",
        "client.write('a'); client.end('b'); setImmediate(() => console.log('immediate'));
         require('fs').stat('/', () => console.log('stat'));",
    );
    let mut model = model(&source);
    let orders = model.explore(&Limits::default()).orders;
    assert!(orders.len() > 10);
    for order in orders {
        assert_eq!(model.follow(&order.schedule).unwrap().lines, order.lines);
    }
}

#[test]
fn a_packet_that_loses_to_a_long_timer_is_a_stall() {
    let source = connected(
        "socket.on('data', () => console.log('data'));",
        "client.end('x'); setTimeout(() => console.log('timer'), 300);",
    );
    let stall = |text| match judge(&source, text) {
        Verdict::Legal(order) => order.stall_ms,
        other => panic!("{other:?}"),
    };
    assert_eq!(stall("data\ntimer\n"), 0);
    assert!(stall("timer\ndata\n") >= 299);
}

#[test]
fn a_picked_port_matches_any_number() {
    let source = connected("console.log('from', socket.remotePort);", "client.end();");
    assert!(matches!(judge(&source, "from 33333\n"), Verdict::Legal(_)));
}

#[test]
fn what_the_loop_cannot_know_convicts_nobody() {
    let reader = "socket.on('data', () => {});";
    for (source, reason) in [
        (
            "require('net').connect(80, '192.0.2.1');".to_owned(),
            "not loopback",
        ),
        (
            "require('net').connect(80, 'host.invalid');".to_owned(),
            "not loopback",
        ),
        (
            "require('net').connect(80, '127.0.0.1');".to_owned(),
            "has not listened",
        ),
        (
            connected(reader, "client.end(Buffer.alloc(40000));"),
            "32 KiB",
        ),
        (
            connected(reader, "client.end().resetAndDestroy();"),
            "resetAndDestroy",
        ),
        (
            connected("socket instanceof require('stream').Duplex;", ""),
            "instanceof stream.Duplex",
        ),
        (
            connected("socket[Symbol.asyncDispose]();", ""),
            "disposing of a socket",
        ),
    ] {
        match judge(&source, "never printed\n") {
            Verdict::None(NoVerdict::Unsupported { what, .. }) => {
                assert!(what.contains(reason), "{what}");
            }
            other => panic!("{source} gave {other:?}"),
        }
    }
}

/// Nagle's algorithm holds a second small write until the peer's delayed acknowledgement.
#[test]
fn a_write_that_may_be_held_back_loses_to_a_short_timer_with_no_stall() {
    let is_legal = |first: &str, delay: u32| {
        let source = connected(
            "socket.on('data', (data) => console.log(`${data}`));",
            &format!(
                "{first}; client.write('a'); client.write('b');
                 setTimeout(() => {{ console.log('timer'); client.end(); }}, {delay});"
            ),
        );
        let seen = Observation::from_text("a\ntimer\nb", Ending::Exited(0), Streams::Stdout);
        let limits = Limits {
            max_stall_ms: Some(5),
            ..Limits::default()
        };
        matches!(model(&source).judge(&seen, &limits), Verdict::Legal(_))
    };
    assert!(is_legal("", 30));
    assert!(!is_legal("client.setNoDelay()", 30));
    assert!(!is_legal("", 300));
}

#[test]
fn a_lost_event_of_a_busy_connection_is_a_violation_that_no_other_loop_explains() {
    let source = include_str!("sockets/lost-close.js");
    let (mut model, limits) = (model(source), Limits::default());
    let mut lines = model.survey(&limits).calmest.unwrap().lines;
    lines.retain(|line| line != "client close");
    let seen = Observation::from_text(&lines.join("\n"), Ending::Exited(0), Streams::Stdout);
    assert!(matches!(model.judge(&seen, &limits), Verdict::Violation(_)));
    assert!(model.diagnose(&seen, &limits).is_empty());
    assert_eq!(model.nodes_that_allow(&seen, &limits), []);
}
