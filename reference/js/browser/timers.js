// Timers and animation frames. The loop orders them; this file holds their callbacks.

const { invoke, newTask, proceed } = require('./script.js');

const { callbacks } = host;

/** The program's handles, which count from 1, and the loop's id for each. */
class Handles {
  /** @type {Map<number, number>} */
  ids = new Map();
  last = 0;

  /** @param {number} id */
  add(id) {
    this.ids.set(++this.last, id);
    return this.last;
  }

  /** @param {any} handle */
  take(handle) {
    const id = this.ids.get(handle | 0);
    this.ids.delete(handle | 0);
    return id;
  }
}

let timers = new Handles();
let frames = new Handles();
/** The callbacks of one frame share its time. @type {{ time?: number }} */
let nextFrame = {};
host.onReset(() => {
  [timers, frames, nextFrame] = [new Handles(), new Handles(), {}];
});

/**
 * @param {unknown} handler
 * @param {any} timeout
 * @param {unknown[]} args
 * @param {boolean} repeats
 */
function startTimer(handler, timeout, args, repeats) {
  const source = typeof handler === 'function' ? '' : `${handler}`;
  const call = () =>
    typeof handler === 'function'
      ? Reflect.apply(handler, globalThis, args)
      : host.runScript(source);
  const ms = Math.max(timeout | 0, 0);
  const id = host.newId(`${ms} ms ${repeats ? 'interval' : 'timer'}`, repeats);
  const handle = timers.add(id);
  callbacks.set(id, () => {
    if (!repeats) {
      timers.take(handle);
      callbacks.delete(id);
    }
    proceed(invoke(call));
  });
  if (repeats) host.page.startInterval(id, ms);
  else host.page.startTimeout(id, ms);
  return handle;
}

/** @param {unknown} handle */
function clearTimer(handle) {
  const id = timers.take(handle);
  if (!id) return;
  if (!host.broken.clearMissesDueTimer) callbacks.delete(id);
  host.page.clearTimer(id);
}

/**
 * For `AbortSignal.timeout()`.
 * @param {number} ms
 * @param {() => Task} start
 */
function runAfterTimeout(ms, start) {
  host.page.startSignalTimer(newTask(`${ms} ms abort signal`, start), ms);
}

/**
 * A use of the clock weakens a verdict, so it is read only for a callback that could see it.
 * @param {Function} callback
 */
function seesArguments(callback) {
  const source = Function.prototype.toString.call(callback);
  return !/^[^(=]*\(\s*\)/.test(source) || /\barguments\b|\[native code\]/.test(source);
}

/** @param {Function} callback */
function requestAnimationFrame(callback) {
  if (typeof callback !== 'function') throw new TypeError('A frame callback must be a function.');
  const frame = nextFrame;
  const id = newTask('animation frame callback', () => {
    frames.take(handle);
    if (frame === nextFrame) nextFrame = {};
    if (seesArguments(callback)) frame.time ??= host.clock("an animation frame's time");
    return invoke(() => callback(frame.time));
  });
  const handle = frames.add(id);
  host.page.requestFrame(id);
  return handle;
}

/** @param {unknown} handle */
function cancelAnimationFrame(handle) {
  const id = frames.take(handle);
  if (!id) return;
  if (!host.broken.cancelMissesRunningFrame) callbacks.delete(id);
  host.page.cancelFrame(id);
}

module.exports = {
  /** @type {(handler: unknown, timeout?: unknown, ...args: unknown[]) => number} */
  setTimeout: (handler, timeout, ...args) => startTimer(handler, timeout, args, false),
  /** @type {(handler: unknown, timeout?: unknown, ...args: unknown[]) => number} */
  setInterval: (handler, timeout, ...args) => startTimer(handler, timeout, args, true),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  cancelAnimationFrame,
  requestAnimationFrame,
  runAfterTimeout,
};
