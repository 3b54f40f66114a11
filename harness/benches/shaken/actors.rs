//! Programs in which the main thread races with one worker or child.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::effects::MOMENTS;

/// One sort of other party. Its own statements stand for `%`, and the main thread's follow.
struct Kind {
    start: &'static str,
    inside: &'static [&'static str],
    outside: &'static [&'static str],
}

const KINDS: &[Kind] = &[
    Kind {
        start: "const { Worker, isMainThread, parentPort } = require('worker_threads');
if (!isMainThread) {\n%return; }
const other = new Worker(__filename).on('message', (text) => console.log(text));",
        inside: &[
            "parentPort.postMessage('message #')",
            "parentPort.once('message', (text) => parentPort.postMessage(`echo ${text}`)).unref()",
            "console.log('inner line #')",
            "require('fs').writeSync(1, 'direct #\\n')",
            "process.exit(3)",
            "throw new Error('own')",
        ],
        outside: &[
            "other.postMessage('#')",
            "other.terminate()",
            "other.on('online', () => console.log('online #'))",
            "other.once('message', () => setImmediate(() => console.log('after #')))",
        ],
    },
    Kind {
        start: "if (process.send) {\n%return; }
const other = require('child_process').fork(__filename).on('message', (text) => console.log(text));",
        inside: &[
            "process.connected && process.send('message #', () => {})",
            "process.once('message', (text) => console.log(`heard ${text}`)).channel?.unref()",
            "process.on('SIGTERM', () => console.log('signal #'))",
            "console.log('inner line #')",
            "process.exit(3)",
        ],
        outside: &[
            "other.send('#', (error) => console.log('sent #', error?.code))",
            "other.kill()",
            "other.connected && other.disconnect()",
            "other.on('disconnect', () => console.log('disconnect #'))",
        ],
    },
    Kind {
        start: "if (process.argv[2]) {\n%return; }
const other = require('child_process').spawn(process.execPath, [__filename, 'child']);
for (const name of ['stdout', 'stderr']) other[name].on('data', (data) => console.log(name, `${data}`));
other.stdin.on('error', (error) => console.log(error.code));
setImmediate(() => setImmediate(() => other.stdin.end()));",
        inside: &[
            "process.stdout.write('out #')",
            "process.stderr.write('err #')",
            "process.stdin.on('data', (data) => process.stdout.write(data))",
        ],
        outside: &[
            "other.stdin.write('in #')",
            "other.stdout.on('end', () => console.log('end #'))",
        ],
    },
    Kind {
        start: "const other = require('child_process').spawn('sh', ['-c', `\n%`]);
for (const name of ['stdout', 'stderr']) other[name].on('data', () => console.log(name));",
        inside: &["echo out", "echo err >&2", "exit 3"],
        outside: &[
            "other.stdout.on('end', () => console.log('end #'))",
            "other.stderr.on('close', () => console.log('closed #'))",
            "other.on('close', () => console.log('close #'))",
        ],
    },
];

const END: &str = "
other.on('error', () => console.log('error')).on('exit', (...how) => console.log('exit', ...how));
";

pub fn program(seed: u64) -> String {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut below = |count: usize| random.next_u32() as usize % count;
    let kind = &KINDS[below(KINDS.len())];
    let mut statements = |all: &[&str], moments: &[&str]| -> String {
        let one = |number: usize| {
            let statement = all[below(all.len())].replace('#', &number.to_string());
            moments[below(moments.len())].replace('@', &statement) + "\n"
        };
        (0..1 + seed as usize % 2).map(one).collect()
    };
    let is_shell = kind.start.contains("'sh'");
    let inside = statements(kind.inside, if is_shell { &["@"] } else { MOMENTS });
    let outside = statements(
        &[kind.outside, &["console.log('line #')"]].concat(),
        MOMENTS,
    );
    kind.start.replace('%', &inside) + END + &outside
}
