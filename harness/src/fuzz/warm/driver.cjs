// Runs generated programs one after another, in Node 10 and later, Bun or Deno.
//
// Each starts in a 'beforeExit' listener, where the loop is empty and about to be entered anew,
// as it is after a main script. A line of standard input holds a batch of programs, each with a
// request for every run; a line of standard output holds their replies.
'use strict';

const fs = require('fs');
const { Writable } = require('stream');
const util = require('util');

/**
 * @typedef {object} Program
 * @property {string} body Its text without the imports, for which `scope` stands in.
 * @property {Function} [main] The body, compiled at its first run.
 */
/**
 * @typedef {object} Request
 * @property {Program} program
 * @property {'script' | 'microtask' | 'poll'} entry Where the runtime would run that body.
 * @property {boolean} keepAlive Whether it may leave the loop empty, which would end the process.
 * @property {boolean} unrefs Whether it may leave timers or immediates behind.
 * @property {boolean} throws Whether it may leave ticks queued, which any stray timer would run.
 * @property {number[]} steps The schedule that it follows, in a steered process.
 */
/** @typedef {{ text: string, ms: number } | null} Reply `null` asks for a cold run. */
/** @typedef {{ request: Request, text: string, started: number, isSpoiled: boolean }} Run */

const PROGRAM_EVENTS = ['uncaughtException', 'unhandledRejection', 'rejectionHandled'];
const MOST_PRINTED = 1 << 17;
const AsyncFunction = Object.getPrototypeOf(async () => {}).constructor;
const sleeper = new Int32Array(new SharedArrayBuffer(4));
const chunk = Buffer.alloc(1 << 16);

/** @type {Request[]} */
let waiting = [];
/** @type {Reply[]} */
let replies = [];
/** @type {Run | undefined} */
let run;
/** @type {(() => void)[]} */
let cleanUps = [];
let isTimerDisarmed = false;

function nothing() {}

/** A steered process is given the path of the library, which is already loaded into it. */
const steeringLibrary = process.argv[2];
const addon = { exports: /** @type {(steps: Uint32Array) => void} */ (nothing) };
if (steeringLibrary) process.dlopen(addon, steeringLibrary);
const FIRST_POLL_FINDS_FIRST_JOB = [2, 1, 1];
const FIRST_TIMERS_PHASE_IS_LATE = [1, 1, 1];

/** @param {number[]} steps */
function follow(steps) {
  addon.exports(Uint32Array.from(steps));
}

function milliseconds() {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1e3 + nanoseconds / 1e6;
}

/** @param {string} text */
function print(text) {
  if (!run) return;
  run.text += text;
  // Such a program never ends, and to wait for its time-out would cost thousands of others.
  if (run.text.length > MOST_PRINTED) process.exit(1);
}

/** @param {string} name A module that an old runtime lacks, and its programs do not use. */
function optional(name) {
  try {
    return require(name);
  } catch {
    return {};
  }
}

/**
 * Clearing an unref'd timer leaves its list behind with the old expiry, which would reorder the
 * next program's timers. Clearing a ref'd timer of the same delay deletes that list.
 * @param {(callback: () => void, delay: number) => NodeJS.Timeout} set
 */
function trackedTimer(set) {
  /** @type {typeof set} */
  const tracked = (callback, delay) => {
    const timer = set(callback, delay);
    cleanUps.push(() => {
      // One that was cleared after it fired, then refreshed, is listed but ignores another clear.
      Reflect.set(timer, '_onTimeout', nothing);
      clearTimeout(timer);
      clearTimeout(setTimeout(nothing, delay));
    });
    return timer;
  };
  return Object.assign(tracked, {
    [util.promisify.custom]: Reflect.get(set, util.promisify.custom),
  });
}

/** @param {() => void} callback */
function trackedImmediate(callback) {
  const immediate = setImmediate(callback);
  cleanUps.push(() => clearImmediate(immediate));
  return immediate;
}

/**
 * A runtime that loses a callback or a rejection of one program may come upon it during the next.
 * @param {Run | undefined} owner
 */
function spoilUnlessOwn(owner) {
  if (run && run !== owner) run.isSpoiled = true;
}

/** @param {Run} owner */
function consoleOf(owner) {
  return {
    log(/** @type {string} */ line) {
      spoilUnlessOwn(owner);
      print(`${line}\n`);
    },
  };
}

class OwnedError extends Error {
  /** @param {string} text */
  constructor(text) {
    super();
    this.text = text;
    this.owner = run;
  }

  /** @override */
  get message() {
    spoilUnlessOwn(this.owner);
    return this.text;
  }
}

const scope = {
  Error: OwnedError,
  // To the loop a sleep is a busy-wait, and it leaves the core to other processes.
  // A schedule already holds the time that it takes.
  block: (/** @type {number} */ ms) => steeringLibrary || Atomics.wait(sleeper, 0, 0, ms),
  __filename: `${__dirname}/program.txt`,
  fs,
  util,
  crypto: require('crypto'),
  dns: require('dns'),
  events: require('events'),
  net: require('net'),
  zlib: require('zlib'),
  timers: optional('timers/promises'),
  MessageChannel: optional('worker_threads').MessageChannel,
  setTimeout,
  setInterval,
  setImmediate,
};
const names = ['console', ...Object.keys(scope)].join();
const plainValues = Object.values(scope);
const trackedValues = Object.values({
  ...scope,
  setTimeout: trackedTimer(setTimeout),
  setInterval: trackedTimer(setInterval),
  setImmediate: trackedImmediate,
});

/** @returns {Request[]} */
function readBatch() {
  let line = '';
  while (!line.endsWith('\n')) {
    const length = fs.readSync(0, chunk, 0, chunk.length, null);
    if (length === 0) process.exit(0);
    line += chunk.toString('latin1', 0, length);
  }
  /** @type {Request[]} */
  const batch = [];
  for (const [body, requests] of JSON.parse(line)) {
    const program = { body };
    for (const request of requests) batch.push(Object.assign(request, { program }));
  }
  return batch;
}

function writeReplies() {
  const bytes = Buffer.from(`${JSON.stringify(replies)}\n`);
  for (let written = 0; written < bytes.length;) written += fs.writeSync(1, bytes, written);
  replies = [];
}

/** @param {Run} finished */
function finish({ text, started, isSpoiled }) {
  replies.push(isSpoiled ? null : { text, ms: Math.ceil(milliseconds() - started) });
  for (const cleanUp of cleanUps) cleanUp();
  cleanUps = [];
  for (const event of PROGRAM_EVENTS) process.removeAllListeners(event);
}

/**
 * @param {Program} program
 * @param {FunctionConstructor} Kind
 * @param {string} directive
 */
function compiled(program, Kind, directive) {
  if (!program.main) program.main = new Kind(names, directive + program.body);
  return program.main;
}

/** @param {Request} request */
function start(request) {
  const own = { request, text: '', started: milliseconds(), isSpoiled: false };
  run = own;
  const { program, entry, keepAlive, unrefs, steps } = request;
  const values = [consoleOf(own), ...(unrefs ? trackedValues : plainValues)];
  // An exception that escapes the body is not the one that a main script would have raised.
  const spoil = () => {
    own.isSpoiled = true;
    setImmediate(nothing);
  };
  if (keepAlive && entry !== 'poll') setImmediate(nothing);
  follow(entry === 'poll' ? FIRST_POLL_FINDS_FIRST_JOB : steps);
  if (entry === 'script') {
    try {
      compiled(program, Function, '')(...values);
    } catch {
      spoil();
    }
  } else {
    const main = compiled(program, AsyncFunction, "'use strict';");
    const loaded = entry === 'poll' ? fs.promises.access('.') : Promise.resolve();
    loaded.then(() => {
      follow(steps);
      main(...values).catch(spoil);
    });
  }
}

/** Clearing a timer leaves libuv's own set. Only a pass that finds no timer left stops it. */
function disarmTimer() {
  follow(FIRST_TIMERS_PHASE_IS_LATE);
  setTimeout(nothing, 1);
  isTimerDisarmed = true;
}

function next() {
  if (run) finish(run);
  run = undefined;
  if (waiting.length === 0) {
    if (replies.length > 0) writeReplies();
    waiting = readBatch();
  }
  if (waiting[0].throws && !isTimerDisarmed) return disarmTimer();
  isTimerDisarmed = false;
  start(/** @type {Request} */ (waiting.shift()));
}

fs.writeFileSync(scope.__filename, 'stands for the file of every program\n');
// Like the stream of a standard output that is a file, it finishes each write at once.
const stdout = new Writable({
  decodeStrings: false,
  write(text, _encoding, done) {
    print(text);
    done();
  },
});
Object.defineProperty(process, 'stdout', { value: stdout });
process.removeAllListeners('warning');
// Nearly every function of a program runs and none is compiled twice, so compile each in one pass.
if (!process.versions.bun && !process.versions.deno) {
  for (const flag of ['--no-lazy', '--no-lazy-eval', '--no-compilation-cache']) {
    require('v8').setFlagsFromString(flag);
  }
}
process.on('beforeExit', next);
