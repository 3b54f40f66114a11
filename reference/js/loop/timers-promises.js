// timers/promises. Each function settles after exactly as many microtasks as Node's does.

const { NativePromise, deferred } = require('../host/intrinsics.js');
const timers = require('./timers.js');

const errors = () => require('../values/errors.js');

/** @param {any} signal */
const abortErrorOf = (signal) => new (errors().AbortError)(undefined, { cause: signal.reason });

/**
 * Throws if the arguments are wrong, or the signal has already been aborted.
 * @param {unknown} delay
 * @param {any} options
 * @returns {{ signal?: any, ref: boolean }}
 */
function settingsOf(delay, options) {
  if (delay !== undefined && typeof delay !== 'number' && host.node.timerPromisesCheckDelay) {
    errors().validateNumber(delay, 'delay');
  }
  if (options === undefined) return { ref: true };
  errors().validateObject(options, 'options');
  const { signal, ref = true } = options;
  errors().validateAbortSignal(signal, 'options.signal');
  errors().validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortErrorOf(signal);
  return { signal, ref };
}

/**
 * @param {any} signal
 * @param {() => void} listener
 * @returns {() => void} stops listening
 */
function onAbort(signal, listener) {
  signal.addEventListener('abort', listener, { [require('./event-target.js').unstoppable]: true });
  return () => signal.removeEventListener('abort', listener);
}

/**
 * @param {(fire: () => void) => any} start
 * @param {(timer: any) => void} clear
 * @param {{ delay?: number, value: unknown, options: unknown }} call
 * @returns {Promise<unknown>}
 */
function promiseOfTimer(start, clear, { delay, value, options }) {
  let settings;
  try {
    settings = settingsOf(delay, options);
  } catch (error) {
    return NativePromise.reject(error);
  }
  const { signal, ref } = settings;
  const { promise, resolve, reject } = deferred();
  const timer = start(() => resolve(value));
  if (!ref) timer.unref();
  if (!signal) return host.broken.timerPromiseAddsHop ? promise.then() : promise;

  const stopListening = onAbort(signal, () => {
    clear(timer);
    reject(abortErrorOf(signal));
  });
  // Node wraps the promise on each side of its `finally`, and each wrapper costs a microtask.
  return promise.then().finally(stopListening).then();
}

/** @type {(delay?: number, value?: unknown, options?: object) => Promise<unknown>} */
function setTimeout(delay, value, options) {
  /** @param {() => void} fire */
  const start = (fire) => timers.setTimeout(fire, delay);
  return promiseOfTimer(start, timers.clearTimeout, { delay, value, options });
}

/** @type {(value?: unknown, options?: object) => Promise<unknown>} */
function setImmediate(value, options) {
  return promiseOfTimer(timers.setImmediate, timers.clearImmediate, { value, options });
}

/** @type {(delay?: number, value?: unknown, options?: object) => AsyncGenerator<unknown>} */
async function* setInterval(delay, value, options) {
  const { signal, ref } = settingsOf(delay, options);
  let owed = 0;
  /** @type {((outcome?: Promise<never>) => void) | undefined} */
  let wake;
  const interval = timers.setInterval(() => {
    owed++;
    wake?.();
    wake = undefined;
  }, delay);
  if (!ref) interval.unref();
  function cancel() {
    timers.clearTimeout(interval);
    wake?.(NativePromise.reject(abortErrorOf(signal)));
    wake = undefined;
  }
  const stopListening = signal && onAbort(signal, cancel);
  try {
    for (;;) {
      if (owed > 0) {
        yield value;
        owed--;
      } else if (signal?.aborted) {
        throw abortErrorOf(signal);
      } else {
        await new NativePromise((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    timers.clearTimeout(interval);
    stopListening?.();
  }
}

class Scheduler {
  constructor() {
    throw errors().ERR_ILLEGAL_CONSTRUCTOR();
  }

  /** @type {(delay: number, options?: object) => Promise<unknown>} */
  wait(delay, options) {
    return setTimeout(delay, undefined, options);
  }

  yield() {
    return setImmediate();
  }
}
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
