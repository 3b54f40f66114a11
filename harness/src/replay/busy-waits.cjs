// Preloaded with `--require` where the library cannot work. It spins wherever the schedule says
// that time passes. It cannot keep time from passing elsewhere, or hold a job back.
'use strict';

const timers = require('timers');

/**
 * @type {{
 *   steps: number[], startsInPoll: boolean, codes: { timerCall: number, timersPhase: number },
 * }}
 */
const plan = JSON.parse(require('fs').readFileSync(process.env.LOOP_LITMUS_PLAN || '', 'utf8'));
delete process.env.LOOP_LITMUS_PLAN;

const { timerCall: TIMER_CALL, timersPhase: TIMERS_PHASE } = plan.codes;
const { setImmediate, clearImmediate } = timers;

/** @type {Map<string, number>} */
const delays = new Map();
let lastPhase = 0;
for (let i = 0; i < plan.steps.length; i += 3) {
  const [event, count, ms] = plan.steps.slice(i, i + 3);
  delays.set(`${event} ${count}`, ms);
  if (event === TIMERS_PHASE) lastPhase = count;
}

const counts = [0, 0];
let started = false;
let target = 0;

/** Whole milliseconds, as the loop counts them. */
function now() {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1000 + Math.floor(nanoseconds / 1e6);
}

/**
 * Counts an event, and spins until the time that the schedule gives it.
 * @param {number} event
 */
function reach(event) {
  target += delays.get(`${event} ${++counts[event]}`) || 0;
  while (now() < target);
}

// No script runs just before a timers phase. The nearest place is an unref'd immediate that is
// kept at the end of each batch.
/** @type {NodeJS.Immediate | undefined} */
let endOfBatch;

function markEndOfBatch() {
  if (counts[TIMERS_PHASE] >= lastPhase) return;
  clearImmediate(endOfBatch);
  endOfBatch = setImmediate(reach, TIMERS_PHASE).unref();
}

function markNextBatch() {
  if (counts[TIMERS_PHASE] >= lastPhase) return;
  setImmediate(markNextBatch).unref();
  endOfBatch = undefined;
  markEndOfBatch();
}

/** Begins as a millisecond does, which leaves the most room before the clock moves unasked. */
function start() {
  if (started) return;
  started = true;
  if (!plan.startsInPoll) process.nextTick(reach, TIMERS_PHASE);
  markNextBatch();
  target = now() + 1;
  while (now() < target);
}

/**
 * Puts `call` in front of a method of each owner.
 * @param {object[]} owners
 * @param {string} name
 * @param {(original: (args: any[]) => unknown, args: any[]) => unknown} call
 */
function intercept(owners, name, call) {
  const method = new Proxy(Reflect.get(owners[0], name), {
    apply(original, receiver, args) {
      start();
      return call((given) => Reflect.apply(original, receiver, given), args);
    },
  });
  for (const owner of owners) Reflect.set(owner, name, method);
}

/** @type {Parameters<typeof intercept>[2]} */
function timerCall(original, args) {
  reach(TIMER_CALL);
  return original(args);
}

// A first call is slow, and the time that it took would be a stall.
const sample = timers.setTimeout(() => {}, 1);
timers.clearTimeout(sample);
clearImmediate(setImmediate(() => {}));
process.stdout.write('');

intercept([timers, global], 'setTimeout', timerCall);
intercept([Object.getPrototypeOf(sample)], 'refresh', timerCall);
intercept([timers, global], 'setInterval', (original, [callback, ...rest]) => {
  if (typeof callback !== 'function') return original([callback, ...rest]);
  const counted = new Proxy(callback, {
    apply: (body, timer, args) => timerCall((given) => Reflect.apply(body, timer, given), args),
  });
  return timerCall(original, [counted, ...rest]);
});
intercept([timers, global], 'setImmediate', (original, args) => {
  const immediate = original(args);
  markEndOfBatch();
  return immediate;
});
