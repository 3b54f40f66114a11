//! Programs in which a job, the kernel or chance has an effect that no callback shows.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const START: &str = "\
const fs = require('fs'), net = require('net'), crypto = require('crypto');
const file = `${__dirname}/data`, buffer = Buffer.from('old');
fs.writeFileSync(file, 'one');
const fd = fs.openSync(file, 'r+');
const say = (name) => (error, value) => console.log(name, error ? error.code : String(value));
const pair = (serve, use) => {
  const server = net.createServer((socket) => { server.close(); serve(socket); });
  server.listen(0, '127.0.0.1', () => use(net.connect(server.address().port, '127.0.0.1')));
};
";

/// Each starts something that goes on beside the main thread. `#` is the statement's number.
const STARTS: &[&str] = &[
    "fs.write(1, 'write #\\n', () => {})",
    "fs.write(fd, buffer, 0, 3, 0, () => console.log('wrote #', fs.readFileSync(file, 'utf8')))",
    "fs.read(fd, buffer, 0, 3, null, say('read #'))",
    "fs.fstat(fd, (error, stats) => say('fstat #')(error, stats?.size))",
    "fs.stat('data', (error, stats) => say('stat #')(error, stats?.size))",
    "fs.access(file, say('access #'))",
    "fs.appendFile(file, 'more', say('append #'))",
    "fs.truncate(file, 1, say('truncate #'))",
    "fs.chmod(file, 0o600, say('chmod #'))",
    "fs.mkdir(`${__dirname}/made`, say('mkdir #'))",
    "fs.copyFile(file, `${__dirname}/made`, say('copy #'))",
    "fs.close(fd, say('close #'))",
    "require('zlib').gzip(buffer, (_, packed) => console.log(`${require('zlib').gunzipSync(packed)}`))",
    "crypto.pbkdf2(buffer, 'salt', 1, 2, 'sha1', (_, key) => console.log(key.toString('hex')))",
    "crypto.pbkdf2('slow', 'salt', 20000, 2, 'sha1', () => console.log('slow #'))",
    "pair((socket) => socket.end('ab'), (socket) => socket.on('data', (data) => console.log(`${data}`)))",
    "{ let reads = 0; pair((socket) => socket.end(Buffer.alloc(300000)), (socket) => socket.on('data', () => reads++).on('end', () => console.log(reads))); }",
    "{ const server = net.createServer().listen(0, '127.0.0.1', () => { console.log(server.address().port % 3); server.close(); }); }",
    "require('child_process').spawn('echo').on('exit', () => console.log('exit #'))",
];

/// Each looks at something that those can reach, or changes it.
const TOUCHES: &[&str] = &[
    "console.log('line #')",
    "console.log('other #')",
    "console.log(`${buffer}`)",
    "buffer.write('new')",
    "process.chdir('/')",
    "console.log(fs.statSync(file).size)",
    "console.log(fs.statSync(file).mode.toString(8))",
    "console.log(fs.existsSync(`${__dirname}/made`))",
    "fs.writeFileSync(file, 'longer')",
    "try { fs.closeSync(fd); } catch { console.log('closed #'); }",
    "try { console.log(fs.readSync(fd, Buffer.alloc(2))); } catch { console.log('closed #'); }",
    "console.log(crypto.randomInt(2))",
    "try { require('vm').runInThisContext('for (let i = 0; i < 1e6; i++);', { timeout: 2 }); } catch { console.log('cut #'); }",
];

/// When a statement, written as `@`, runs.
pub const MOMENTS: &[&str] = &[
    "@;",
    "@;",
    "@;",
    "process.nextTick(() => { @; });",
    "setImmediate(() => { @; });",
    "setTimeout(() => { @; }, 2);",
];

pub fn program(seed: u64) -> String {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut below = |count: usize| random.next_u32() as usize % count;
    let mut source = START.to_owned();
    for number in 0..2 + below(2) {
        let is_start = number == 0 || below(4) == 0;
        let statements = if is_start { STARTS } else { TOUCHES };
        let statement = statements[below(statements.len())].replace('#', &number.to_string());
        source += &MOMENTS[below(MOMENTS.len())].replace('@', &statement);
        source.push('\n');
    }
    source
}
