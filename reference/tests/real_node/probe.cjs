// Makes calls one after another, and prints a line on what each did and when.
const fs = require('fs');
const lib = (name) => require(name);
const bytes = () => Buffer.from('abcdefgh');
const id = (value) => value;
const emitter = () => new (require('events'))();
const signal = () => new AbortController().signal;

let notes = [];
let hops = 0;
let when = 'now';
let opened = [];

function show(value, depth = 0) {
  if (value instanceof Error) return `${value.name}/${value.code}`;
  if (value instanceof Uint8Array) return `bytes ${Array.from(value.subarray(0, 9))}`;
  if (Array.isArray(value) && depth === 0) return `[${value.map((item) => show(item, 1))}]`;
  if (typeof value === 'string') return JSON.stringify(value.replaceAll(process.cwd(), '.'));
  return Object(value) === value ? typeof value : String(value);
}

const note = (what, ...values) =>
  void notes.push(`${what}@${when === 'microtask' ? hops : when}(${values.map((it) => show(it))})`);
const cb = (...args) => note('called', ...args);
/** For callbacks and results that differ from run to run. */
const rough = (value) => (value instanceof Error ? value : typeof value);
const roughCb = (...args) => note('called', ...args.map(rough));
const fd = () => opened[opened.push(fs.openSync('f', 'r+')) - 1];

function remove(path) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) remove(`${path}/${name}`);
  return fs.rmdirSync(path);
}

function start(call) {
  if (String(call).includes('fs')) {
    for (const name of fs.readdirSync('.')) remove(name);
    fs.writeFileSync('f', 'text');
    fs.mkdirSync('d');
  }
  [notes, hops, when] = [[], 0, 'now'];
  try {
    const result = call();
    note('returned', result);
    // An unref'd timer may settle its promise during a later call.
    const own = notes;
    const settled = (how) => (it) => own === notes && note(how, it);
    if (result instanceof Promise) result.then(settled('fulfilled'), settled('rejected'));
  } catch (error) {
    note('threw', error);
  }
  when = 'tick';
  const hop = () => {
    when = ++hops < 30 ? 'microtask' : 'later';
    if (hops < 30) queueMicrotask(hop);
  };
  // Ahead of the call's own microtasks, the count would be one too many.
  process.nextTick(() => (when = 'microtask'));
  queueMicrotask(hop);
}

function probe(calls) {
  let next = 0;
  const step = () => {
    if (next > 0) fs.writeSync(1, `\ndid ${next}: ${notes.join(' ')}\n`);
    for (const each of opened.splice(0)) {
      try {
        fs.closeSync(each);
      } catch {}
    }
    process.exitCode = 0;
    if (next === calls.length) process.exit();
    const call = calls[next++];
    setImmediate(start, call);
  };
  process.on('uncaughtException', (error) => note('uncaught', error));
  process.on('beforeExit', step);
  step();
}
