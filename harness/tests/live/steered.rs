//! The clock and the points of a hunted run, without the planner.

use std::cell::Cell;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use loop_litmus_data::{Address, Delays, Ending};
use loop_litmus_process::{Output, attend};
use loop_litmus_steer::codes::{
    POINT_DATE_READING, POINT_EARLY_TIMER, POINT_HRTIME_READING, POINT_JOB_START, POINT_READINESS,
    POINT_SLOW_START, POINT_SPLIT,
};
use loop_litmus_steer::{Clock, Explorer, Trace};

use crate::support::{Project, data};
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    vec![
        needing("node", idle_time_is_skipped_in_every_process_and_worker),
        needing("node", files_keep_step_with_the_skipping_clock),
        needing("node", those_on_the_real_clock_are_waited_for),
        needing("node", a_peer_outside_is_waited_for),
        needing("node", a_delay_is_skipped_beside_a_blocked_worker),
        needing("node", points_have_the_same_addresses_on_both_clocks),
        needing("node", a_run_with_nothing_to_wait_for_is_stuck),
        needing("node", a_pause_comes_between_two_readings),
        needing("node", a_timer_is_early_by_less_than_a_millisecond),
        needing("node", a_child_and_a_worker_start_late),
        needing("node", every_process_has_the_other_date),
        needing("node", a_write_arrives_as_two_reads),
        needing("node", a_program_may_read_the_size_of_the_pool),
        needing("node", the_three_hundredth_worker_is_steered),
    ]
}

const BEGIN: &str = "const addon = { exports: {} };
    process.dlopen(addon, `${__dirname}/../../steer.so`);
    addon.exports.tell('begin');";

const PRELUDE: &str = "const fs = require('fs'), cp = require('child_process'), net = require('net');
    const { once } = require('events'), { setTimeout: sleep } = require('timers/promises');
    const { Worker } = require('worker_threads'), assert = require('assert');
    const took = async (work) => { const began = Date.now(); await work(); return Date.now() - began; };";

/// Far longer than any of these runs may take, so one that ends has not really waited for it.
const FIVE_MINUTES: u32 = 300_000;
const TIME_LIMIT: Duration = Duration::from_secs(200);

struct Run {
    traces: Vec<Trace>,
    output: String,
    skipped: Duration,
    was_stuck: bool,
}

impl Run {
    fn of(file: &Path, schedule: &str) -> Self {
        Self::on(Clock::Real, file, &schedule.parse().unwrap())
    }

    fn on(clock: Clock, file: &Path, delays: &Delays) -> Self {
        let explorer = Explorer::install().unwrap();
        explorer.add_hunt_script("main.cjs", BEGIN).unwrap();
        let mut command = Command::new("node");
        command.arg(file).current_dir(file.parent().unwrap());
        let run = explorer
            .follow(&mut command, Some((delays, clock)))
            .unwrap();
        let was_stuck = Cell::new(false);
        let mut watch = |elapsed| {
            was_stuck.set(run.pulse(elapsed).stuck_for > Duration::from_secs(1));
            if was_stuck.get() || elapsed > TIME_LIMIT {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let captured = attend(command, None, Output::Tail, &mut watch).unwrap();
        assert!(
            was_stuck.get() || captured.ending == Ending::Exited(0),
            "{captured:?}"
        );
        Self {
            traces: run.folder().traces().unwrap(),
            skipped: run.pulse(captured.elapsed).skipped,
            output: captured.output,
            was_stuck: was_stuck.get(),
        }
    }

    fn addresses(&self) -> Vec<Address> {
        let points = self.traces.iter().flat_map(Trace::points);
        let mut addresses: Vec<_> = points.map(|point| point.address).collect();
        addresses.sort();
        addresses
    }

    fn of_kind(&self, kind: u8) -> Vec<Address> {
        self.addresses()
            .into_iter()
            .filter(|at| at.kind == kind)
            .collect()
    }

    fn numbers(&self) -> Vec<f64> {
        self.output
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect()
    }
}

/// The body of an async function.
struct Script(Project);

impl Script {
    fn new(body: &str) -> Self {
        Self(Project::with_script(&format!(
            "{PRELUDE}\n(async () => {{ {body} }})();"
        )))
    }

    fn run(&self, clock: Clock, delays: &Delays) -> Run {
        Run::on(clock, &self.0.path("main.js"), delays)
    }

    fn calm(&self) -> Run {
        let run = self.run(Clock::Skipping, &Delays::default());
        assert!(!run.was_stuck, "{}", run.output);
        run
    }

    /// Gives every point of a kind this value.
    fn with(&self, kind: u8, value: u32, clock: Clock) -> Run {
        let points = self.calm().of_kind(kind);
        assert!(!points.is_empty());
        self.run(clock, &points.into_iter().map(|at| (at, value)).collect())
    }
}

fn idle_time_is_skipped_in_every_process_and_worker() {
    let script = Script::new(
        "const wait = 'setTimeout(() => assert.ok(performance.now() < 2e5), 1e5)', began = performance.now();
         console.log(await took(() => sleep(1e5)));
         console.log(await took(() => once(new Worker('setTimeout(() => {}, 1e5)', { eval: true }), 'exit')));
         console.log(await took(() => cp.execFileSync(process.execPath, ['-e', wait])));
         console.log(await took(() => cp.execSync(`'${process.execPath}' -e '${wait}'; true`)));
         console.log((performance.now() - began) / 4);",
    );
    let times = script.calm().numbers();
    assert_eq!(times.len(), 5);
    assert!(
        times.iter().all(|ms| (99_999.0..200_000.0).contains(ms)),
        "{times:?}"
    );
}

fn files_keep_step_with_the_skipping_clock() {
    let script = Script::new(
        "const age = (file) => Math.round((Date.now() - fs.statSync(file).mtimeMs) / 1e5);
         fs.writeFileSync('a', ''); await sleep(1e5);
         fs.writeFileSync('b', ''); await sleep(1e5);
         fs.writeFileSync('c', ''); fs.writeFileSync('d', ''); fs.utimesSync('d', new Date(), new Date());
         console.log(...['a', 'b', 'c', 'd'].map(age));",
    );
    assert_eq!(script.calm().numbers(), [2.0, 1.0, 0.0, 0.0]);
}

const TIME_OUT: &str = "const limit = setTimeout(() => assert.fail('timed out'), 1e5);";

fn those_on_the_real_clock_are_waited_for() {
    let script = Script::new(&format!(
        "{TIME_OUT}
         await once(cp.spawn('sleep', ['0.2']), 'exit');
         await new Promise((done) => require('crypto').pbkdf2('a', 'b', 2e5, 8, 'sha256', done));
         const blocks = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200)';
         await once(new Worker(blocks, {{ eval: true }}), 'exit');
         // Nagle's algorithm keeps the second of two small writes back.
         const server = net.createServer((peer) => peer.on('data', (it) => /b/.test(it) && peer.write('c')));
         await once(server.listen(0, '127.0.0.1'), 'listening');
         const client = net.connect(server.address().port, '127.0.0.1');
         for (let i = 0; i < 3; i++) {{
           client.write('a'); await new Promise(setImmediate);
           client.write('b'); await once(client, 'data');
         }}
         process.exit();"
    ));
    assert_eq!(script.calm().skipped, Duration::ZERO);
}

fn a_peer_outside_is_waited_for() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for mut peer in server.incoming().flatten() {
            peer.read_exact(&mut [0]).unwrap();
            std::thread::sleep(Duration::from_millis(300));
            peer.write_all(b"answer").unwrap();
            let _ = peer.read(&mut [0]);
        }
    });
    let script = Script::new(&format!(
        "{TIME_OUT} const client = net.connect({port}, '127.0.0.1');
         client.write('?'); await once(client, 'data'); clearTimeout(limit);
         await fs.promises.stat('.'); client.destroy();"
    ));
    assert_eq!(script.calm().skipped, Duration::ZERO);
    // Our own delay is skipped even so.
    let run = script.with(POINT_JOB_START, FIVE_MINUTES, Clock::Skipping);
    assert!(!run.was_stuck && run.skipped > TIME_LIMIT);
}

fn a_delay_is_skipped_beside_a_blocked_worker() {
    let script = Script::new(
        "const blocks = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)';
         await once(new Worker(blocks, { eval: true }), 'online');
         await fs.promises.stat('.'); process.exit();",
    );
    assert!(
        script
            .with(POINT_JOB_START, FIVE_MINUTES, Clock::Skipping)
            .skipped
            > TIME_LIMIT
    );
}

const ECHO: &str = "const server = net.createServer((peer) => peer.write('hello'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const client = net.connect(server.address().port, '127.0.0.1');
    const [first] = await once(client, 'data');";

fn points_have_the_same_addresses_on_both_clocks() {
    let script = Script::new(&format!(
        "await fs.promises.readFile(__filename); await took(() => sleep(100)); {ECHO} process.exit();"
    ));
    let delays = script
        .calm()
        .of_kind(POINT_READINESS)
        .into_iter()
        .map(|at| (at, 30))
        .collect();
    let [real, skipping] = [Clock::Real, Clock::Skipping].map(|clock| script.run(clock, &delays));
    let is_steady = |at: &Address| b"stdfv".contains(&at.kind);
    let steady = |run: &Run| Vec::from_iter(run.addresses().into_iter().filter(is_steady));
    assert_eq!(steady(&real), steady(&skipping));
    assert!(steady(&real).len() > 8 && real.skipped.is_zero());
}

fn a_run_with_nothing_to_wait_for_is_stuck() {
    let hangs = Script::new(
        "net.createServer().listen(0, '127.0.0.1'); setInterval(() => {}, 300).unref();",
    );
    for clock in [Clock::Real, Clock::Skipping] {
        assert!(hangs.run(clock, &Delays::default()).was_stuck);
    }
    assert!(
        !Script::new("await sleep(1500);")
            .run(Clock::Real, &Delays::default())
            .was_stuck
    );
}

fn a_pause_comes_between_two_readings() {
    for (kind, clock) in [
        (POINT_DATE_READING, "Date"),
        (POINT_HRTIME_READING, "performance"),
    ] {
        let script = Script::new(&format!("console.log(-{clock}.now() + {clock}.now());"));
        assert!(script.with(kind, 1000, Clock::Skipping).numbers()[0] >= 1000.0);
    }
}

fn a_timer_is_early_by_less_than_a_millisecond() {
    let script = Script::new(
        "clearTimeout(setTimeout(() => {}, 1e4)); performance.now();
         const [date, fine] = [Date.now(), performance.now()];
         setTimeout(() => console.log(Date.now() - date, performance.now() - fine), 1e3);",
    );
    let second = script.calm().of_kind(POINT_EARLY_TIMER)[1];
    for clock in [Clock::Real, Clock::Skipping] {
        let times = script
            .run(clock, &[(second, 1)].into_iter().collect())
            .numbers();
        assert!(
            times[0] == 999.0 && times[1] > 999.0 && times[1] < 1000.0,
            "{times:?}"
        );
    }
}

fn a_child_and_a_worker_start_late() {
    let script = Script::new(
        "console.log(await took(() => once(cp.spawn('true'), 'exit')));
         console.log(await took(() => once(cp.spawn(process.execPath, ['-e', '0']), 'exit')));
         console.log(await took(() => once(new Worker('', { eval: true }), 'exit')));",
    );
    let times = script
        .with(POINT_SLOW_START, 100_000, Clock::Skipping)
        .numbers();
    assert!(
        times.len() == 3 && times.iter().all(|ms| *ms >= 100_000.0),
        "{times:?}"
    );
}

fn every_process_has_the_other_date() {
    let script = Script::new(
        "console.log(new Date().getUTCFullYear());
         cp.execFileSync(process.execPath, ['-p', 'new Date().getUTCFullYear()'], { env: {}, stdio: 'inherit' });",
    );
    for (seconds, year) in [(1_000_000_000, 2001.0), (4_000_000_000_u32, 2096.0)] {
        let run = Run::of(&script.0.path("main.js"), &format!("s2-n1={seconds}"));
        assert_eq!(run.numbers(), [year, year]);
    }
}

fn a_write_arrives_as_two_reads() {
    let script = Script::new(&format!(
        "{ECHO} console.log(String(first));
         if (first.length < 5) console.log(String(await once(client, 'data')));
         process.exit();"
    ));
    assert_eq!(script.calm().output, "hello\n");
    assert_eq!(script.with(POINT_SPLIT, 2, Clock::Real).output, "he\nllo\n");
}

fn a_program_may_read_the_size_of_the_pool() {
    let file = data("following/pool.test.cjs");
    let first = Run::of(&file, "s2").of_kind(POINT_JOB_START)[0];
    let delays = [(first, FIVE_MINUTES)].into_iter().collect();
    assert!(Run::on(Clock::Skipping, &file, &delays).skipped > TIME_LIMIT);
}

fn the_three_hundredth_worker_is_steered() {
    let run = Run::of(&data("following/workers.test.cjs"), "s2");
    let jobs = run.traces[0]
        .points()
        .filter(|point| point.address.kind == POINT_JOB_START);
    assert!(jobs.map(|point| point.thread).max() > Some(256));
}
