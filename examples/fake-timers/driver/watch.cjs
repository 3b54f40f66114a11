// Stands in front of a library's functions, passes each call on, and tells the pacer of it.
'use strict';

const timers = require('node:timers');
const promises = require('node:timers/promises');
const real = require('./real.cjs');

/** @typedef {InstanceType<typeof import('./pacer.cjs').Pacer>} Pacer */
/** @typedef {import('./pacer.cjs').Timer} Timer */

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
const LONGEST_DELAY = 2 ** 31 - 1;
/** Of a callback that should run once. The second run shows the fault, and more add nothing. */
const MOST_RUNS = 2;

/** A library need not replace all of these. */
const NODES_OWN = new Set([
  ...Object.values(timers),
  ...Object.values(promises),
  promises.scheduler.wait,
  promises.scheduler.yield,
  AbortSignal.timeout,
]);

/**
 * @param {any} holder
 * @param {PropertyKey} name
 * @param {(call: (...args: any[]) => any, args: any[]) => unknown} around
 */
function wrap(holder, name, around) {
  const original = holder?.[name];
  if (typeof original !== 'function' || NODES_OWN.has(original)) return;
  const value = new Proxy(original, {
    apply: (target, self, args) => around(target.bind(self), args),
    construct: (target, args, subclass) =>
      Object(around((...given) => Reflect.construct(target, given, subclass), args)),
  });
  Reflect.defineProperty(holder, name, { value, writable: true });
}

/**
 * @param {any} holder
 * @param {PropertyKey} name
 * @param {(args: any[], result: any) => void} then
 */
function after(holder, name, then) {
  wrap(holder, name, (call, args) => {
    const result = call(...args);
    then(args, result);
    return result;
  });
}

/** @param {string} setter @param {unknown} delay @returns {Timer} */
function timerOf(setter, delay) {
  const ms = Number(delay) >= 1 && Number(delay) <= LONGEST_DELAY ? Number(delay) : 1;
  return { delay: setter === 'setImmediate' ? undefined : ms, hasRef: true, due: 0 };
}

/** @param {Pacer} pacer */
function watchTimers(pacer) {
  /** @type {Map<unknown, Timer>} By handle, and by the number that a handle stands for. */
  const known = new Map();
  const stop = (/** @type {unknown} */ handle) => {
    const timer = known.get(handle) ?? known.get(Number(handle));
    if (timer) pacer.stop(timer);
  };
  for (const kind of ['Timeout', 'Interval', 'Immediate']) {
    const setter = `set${kind}`;
    watchPromised(pacer, Reflect.get(globalThis, setter), PROMISIFIED, setter);
    watchPromised(pacer, promises, setter, setter);
    for (const holder of [globalThis, timers]) {
      after(holder, `clear${kind}`, ([handle]) => stop(handle));
      wrap(holder, setter, (set, args) => {
        const timer = timerOf(setter, args[1]);
        const handle = setWatched(pacer, timer, kind === 'Interval', set, args);
        known.set(handle, timer);
        if (Number(handle)) known.set(Number(handle), timer);
        return handle;
      });
    }
  }
  watchPromised(pacer, promises.scheduler, 'wait', 'scheduler.wait');
  watchPromised(pacer, promises.scheduler, 'yield', 'setImmediate');
  after(AbortSignal, 'timeout', ([ms]) => pacer.start({ ...timerOf('', ms), hasRef: false }));
}

/**
 * @param {Pacer} pacer
 * @param {Timer} timer
 * @param {boolean} repeats
 * @param {(...args: any[]) => any} set
 * @param {any[]} args
 */
function setWatched(pacer, timer, repeats, set, [callback, ...rest]) {
  if (typeof callback !== 'function') return set(callback, ...rest);
  let runs = 0;
  /** @this {unknown} @param {unknown[]} args */
  function watched(...args) {
    pacer.fires(timer);
    if (repeats) pacer.start(timer);
    else if (++runs > MOST_RUNS) pacer.giveUp();
    return callback.apply(this, args);
  }
  const handle = set(watched, ...rest);
  pacer.start(timer);
  after(handle, 'ref', () => pacer.setRef(timer, true));
  after(handle, 'unref', () => pacer.setRef(timer, false));
  after(handle, 'close', () => pacer.stop(timer));
  after(handle, Symbol.dispose, () => pacer.stop(timer));
  after(handle, 'refresh', () => {
    runs = 0;
    pacer.start(timer);
  });
  return handle;
}

/**
 * A promise of a timer has no callback to wrap, and a handler of ours would change its hops.
 * @param {Pacer} pacer
 * @param {unknown} holder
 * @param {PropertyKey} name
 * @param {string} setter
 */
function watchPromised(pacer, holder, name, setter) {
  after(holder, name, (args, result) => {
    const timer = timerOf(setter, args[0]);
    const options = args[['setTimeout', 'setInterval'].includes(setter) ? 2 : 1];
    if (options?.signal?.aborted) return;
    timer.hasRef = options?.ref !== false;
    options?.signal?.addEventListener?.('abort', () => pacer.stop(timer));
    if (setter !== 'setInterval') return pacer.start(timer);
    after(result, Symbol.asyncIterator, (_, iterator) => {
      after(iterator, 'next', () => pacer.start(timer));
      after(iterator, 'return', () => pacer.stop(timer));
    });
  });
}

/** @param {Pacer} pacer */
function watchClocks(pacer) {
  const step = () => pacer.step();
  after(Date, 'now', step);
  after(globalThis, 'Date', step);
  after(performance, 'now', step);
  after(process.hrtime, 'bigint', step);
  after(process, 'hrtime', step);
  after(Atomics, 'wait', (args, result) => result === 'timed-out' && pacer.pass(Number(args[3])));
}

/**
 * Has a library run its ticks and microtasks where Node would run the first of them.
 * @param {Pacer} pacer
 * @param {() => void} runTicks
 */
function watchTicks(pacer, runTicks) {
  /** @type {(holder: unknown, name: 'nextTick' | 'queueMicrotask') => void} */
  const watch = (holder, name) =>
    wrap(holder, name, (queue, [callback, ...rest]) => {
      let runs = 0;
      /** @param {unknown[]} args */
      const watched = (...args) => (++runs > MOST_RUNS ? pacer.giveUp() : callback(...args));
      queue(typeof callback === 'function' ? watched : callback, ...rest);
      real[name].call(undefined, runTicks);
    });
  watch(process, 'nextTick');
  watch(globalThis, 'queueMicrotask');
}

module.exports = { watchTimers, watchClocks, watchTicks };
