// Says when each timer is due, and when it is gone.
'use strict';

const { callersOf, tell } = require('./notes.cjs');

const TIMER_FILES = /^node:(net|timers|internal\/(timers|stream_base_commons))$/;

/**
 * Whether it is one of the long time-outs that Node keeps for every connection.
 * @param {Function} setter
 * @param {number} delay
 */
function isHousekeeping(setter, delay) {
  if (delay < 400) return false;
  const owner = callersOf(setter, 8).find((file) => !TIMER_FILES.test(file)) || '';
  if (/^node:internal\/(http$|deps\/undici)/.test(owner)) return true;
  return delay >= 3000 && /^node:(_http_|_tls_|https?$|internal\/tls)/.test(owner);
}

/** Gives false if this Node's timers cannot be watched. */
function watchTimers() {
  const probe = setTimeout(() => {}, 2 ** 31 - 1);
  clearTimeout(probe);
  let count = 0;
  /** @type {WeakMap<object, { id: number, start: number | null, destroyed: boolean, own?: 0 | 1 }>} */
  const states = new WeakMap();
  /** @param {object} timer */
  const stateOf = (timer) => {
    const state = states.get(timer) || { id: ++count, start: null, destroyed: false };
    states.set(timer, state);
    return state;
  };
  /** @type {(this: any, start: number | null) => void} */
  function setStart(start) {
    const state = stateOf(this);
    state.start = start;
    if (start === null) return;
    const delay = Math.trunc(this._idleTimeout);
    state.own ??= isHousekeeping(setStart, delay) ? 1 : 0;
    tell(`timer ${state.id} ${start} ${delay} ${state.own}`);
  }
  Object.defineProperties(Object.getPrototypeOf(probe), {
    _idleStart: {
      configurable: true,
      get() {
        return stateOf(this).start;
      },
      set: setStart,
    },
    _destroyed: {
      configurable: true,
      get() {
        return stateOf(this).destroyed;
      },
      set(destroyed) {
        const state = stateOf(this);
        state.destroyed = destroyed;
        if (destroyed) tell(`gone ${state.id}`);
      },
    },
  });
  clearTimeout(setTimeout(() => {}, 2 ** 31 - 1));
  return count > 0;
}

module.exports = { watchTimers };
