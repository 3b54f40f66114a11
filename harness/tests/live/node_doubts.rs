//! The Node engine convicts only where it knows every call of a run, and lists only what Node prints.

use crate::support::Project;
use crate::{Live, needing};

const FS: &str = "const fs = require('fs');";

/// Each with outputs that real Node can print, the later ones only if a job works early.
const EARLY_WORK: &[(&str, &[&str])] = &[
    (
        "fs.write(1, 'a\\n', () => {}); console.log('b');",
        &["b\na", "a\nb"],
    ),
    (
        "fs.write(1, 'a\\n', () => {}); console.log('b'); console.log('c');",
        &["b\na\nc"],
    ),
    (
        "fs.stat('main.js', (e) => console.log(e ? e.code : 'ok')); process.chdir('/');",
        &["ENOENT", "ok"],
    ),
    (
        "const zlib = require('zlib'), buffer = Buffer.from('old');
         zlib.gzip(buffer, (e, packed) => console.log(`${zlib.gunzipSync(packed)}`));
         buffer.write('new');",
        &["new", "old"],
    ),
    (
        "const buffer = Buffer.from('x');
         fs.read(fs.openSync(__filename), buffer, 0, 1, 0, () => {}); console.log(`${buffer}`);",
        &["x", "c"],
    ),
    (
        "const fd = fs.openSync(__filename);
         fs.fstat(fd, (e) => console.log(e ? e.code : 'ok')); fs.closeSync(fd);",
        &["EBADF", "ok"],
    ),
    (
        "fs.writeFileSync('data', 'old');
         fs.truncate('data', 1, () => {});
         setImmediate(() => setImmediate(() => console.log(fs.statSync('data').size)));",
        &["3", "1"],
    ),
];

/// Each with the reason for which nothing that it prints is a violation.
const UNKNOWNS: &[(&str, &str)] = &[
    ("console.log(require('crypto').randomInt(2));", "calls crypto.randomInt"),
    (
        "require('util').promisify(require('crypto').randomBytes)(1).then((b) => console.log(b[0] < 999));",
        "calls crypto.randomBytes",
    ),
    ("import('crypto').then(({ randomUUID }) => console.log(randomUUID().length));", "calls crypto.randomUUID"),
    ("console.log(crypto.getRandomValues(new Uint8Array(1)).length);", "random numbers"),
    ("console.log(require('os').loadavg().length);", "calls os.loadavg"),
    ("console.log(process.memoryUsage().rss > 0);", "calls process.memoryUsage"),
    ("console.log(require('v8').getHeapStatistics() !== 0);", "calls v8.getHeapStatistics"),
    ("console.log(require('vm').runInNewContext('Math.random() < 2'));", "calls vm.runInNewContext"),
    ("console.log(require('vm').runInThisContext('1', { timeout: 800 }));", "a time-out of `vm`"),
    ("console.log(fs.statfsSync('.').bfree >= 0);", "the system call statfs"),
    ("console.log(fs.readFileSync('/proc/uptime').length > 0);", "opens /proc/uptime"),
    ("fs.watchFile('.', () => {}); fs.unwatchFile('.'); console.log('a');", "calls fs.watchFile"),
    ("console.log(new (require('dns').Resolver)() !== 0);", "calls dns.Resolver"),
    (
        "const watcher = fs.watch('.', () => watcher.close()); fs.writeFile('data', '', () => console.log('a'));",
        "use the same file",
    ),
    ("console.log(new Event('a').timeStamp >= 0);", "reads a clock"),
    ("console.log(process.pid % 2);", "two different outputs"),
    ("fs.writeFileSync('data', ''); console.log(fs.statSync('data').mtimeMs > 0);", "time stamps"),
    (
        "const net = require('net'), a = net.createServer().listen(0, '127.0.0.1', () => {
           const b = net.createServer().listen(0, '127.0.0.1', () => {
             console.log(a.address().port < b.address().port); a.close(); b.close();
           });
         });",
        "two different outputs",
    ),
    (
        "const net = require('net'), server = net.createServer((socket) => {
           let reads = 0;
           socket.on('data', () => reads++).on('end', () => console.log(reads)); server.close();
         }).listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end(Buffer.alloc(1e5)));",
        "a large write",
    ),
];

/// None of these can print `wrong`, and nothing in them is unknown.
const KNOWNS: &[&str] = &[
    "fs.readFile(__filename, () => console.log('read')); console.log(fs.existsSync('.'));",
    "fs.writeFile('data', 'text', () => console.log(fs.readFileSync('data', 'utf8'))); console.log('a');",
    "fs.read(fs.openSync(__filename), Buffer.alloc(1), 0, 1, 0, (e, n, b) => console.log(`${b}`));",
    "require('crypto').pbkdf2('a', 'b', 1, 1, 'sha1', (e, key) => console.log(key.length));",
    "const path = `${process.pid}.sock`, server = require('net').createServer();
     server.listen(path, () => server.close(() => console.log('closed')));",
    "console.log('a'); require('child_process').spawn('true', { stdio: 'inherit' });",
    "const watcher = fs.watch('.', (type) => { console.log(type); watcher.close(); }); fs.mkdirSync(`${process.pid}`);",
    "console.log('a'); console.log(require('crypto').randomInt(2));",
    "const http = require('http'), server = http.createServer((_, response) => response.end());
     server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false },
       (response) => response.resume().on('end', () => server.close(() => console.log('closed')))));",
];

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    vec![
        needing("node", a_job_may_work_at_any_time),
        needing("node", an_unknown_call_convicts_nobody),
        needing("node", datagrams_keep_their_order_and_may_be_late),
        needing("node", standard_input_is_searched),
        needing(
            "node",
            a_death_by_a_signal_is_a_violation_whatever_is_unknown,
        ),
        needing("node", known_calls_still_convict),
        needing("node", a_stall_has_no_bound_unless_one_is_given),
        needing("node", a_childs_pipes_keep_the_order_of_its_writes),
    ]
}

fn check(source: &str, output: &str, options: &str) -> crate::support::Ran {
    let command = format!("check main.js --engine node --output - --timeout 120 {options}");
    Project::with_script(&format!("{FS}\n{source}"))
        .run_with_input(&command, &format!("{output}\n"))
}

fn a_job_may_work_at_any_time() {
    for (source, outputs) in EARLY_WORK {
        for output in *outputs {
            check(source, output, "").exits(0);
        }
    }
    // The middle one shows only if the job works between two statements.
    let source = "const buffer = Buffer.from('a\\n');
        fs.write(fs.openSync('data', 'w'), buffer, () => process.stdout.write(fs.readFileSync('data')));
        buffer.write('b'); buffer.write('c');";
    check(source, "b", "").exits(3).says("shares a buffer");
}

fn an_unknown_call_convicts_nobody() {
    for (source, reason) in UNKNOWNS {
        check(source, "wrong", "").exits(3).says(reason);
    }
}

fn known_calls_still_convict() {
    for source in KNOWNS {
        check(source, "wrong", "").exits(1);
    }
}

fn a_stall_has_no_bound_unless_one_is_given() {
    let source = "setTimeout(() => console.log('timer'), 60000).unref();
        require('crypto').pbkdf2('a', 'b', 1, 1, 'sha1', () => console.log('hash'));";
    check(source, "timer\nhash", "").exits(0);
    check(source, "timer\nhash", "--max-stall 100").exits(1);
    check(source, "hash\nhash", "").exits(1);
}

fn a_childs_pipes_keep_the_order_of_its_writes() {
    let child = |script: &str| {
        format!(
            "const child = require('child_process').spawn('sh', ['-c', '{script}'], {{ stdio: ['ignore'] }});
             for (const name of ['stdout', 'stderr']) child[name].on('data', () => console.log(name));"
        )
    };
    let (out_first, err_first) = (child("echo a; echo b >&2"), child("echo b >&2; echo a"));
    check(&out_first, "stdout\nstderr", "").exits(0);
    check(&out_first, "stderr\nstdout", "").exits(1);
    check(&err_first, "stderr\nstdout", "").exits(0);
}

fn datagrams_keep_their_order_and_may_be_late() {
    let source = "const socket = require('dgram').createSocket('udp4').bind(0, '127.0.0.1', () => {
          for (const text of 'ab') socket.send(text, socket.address().port, '127.0.0.1');
        }).on('message', (text) => {
          console.log(`${text}`);
          if (text == 'a') setImmediate(() => console.log('immediate')); else socket.close();
        });";
    check(source, "a\nb\nimmediate", "").exits(0);
    check(source, "a\nimmediate\nb", "").exits(0);
    check(source, "b", "").exits(1);
}

fn standard_input_is_searched() {
    let project = Project::with_script(
        "process.stdin.on('data', (data) => console.log(`${data}`)).on('end', () => console.log('end'));",
    );
    project.write("in put.txt", "a");
    let check = "check main.js --engine auto --stdin 'in put.txt'";
    project
        .run(&format!("{check} --runs 1"))
        .exits(0)
        .says("a\n");
    let saved = format!("{check} --output -");
    project.run_with_input(&saved, "a\nend\n").exits(0);
    project.run_with_input(&saved, "end\n").exits(1);
    let ran = project.run("check main.js --stdin .");
    ran.exits(2).says("not a regular file");
}

fn a_death_by_a_signal_is_a_violation_whatever_is_unknown() {
    let project = Project::with_script("console.log(Math.random() < 2);");
    let runtime = "process.on('exit', () => /main/.test(process.argv[1]) && process.kill(process.pid, 'SIGSEGV'));";
    project.write("dies.cjs", runtime);
    let ran =
        project.run("check main.js --engine node --runs 1 --runtime 'cmd:node -r ./dies.cjs {}'");
    ran.exits(1).says("SIGSEGV");
}
