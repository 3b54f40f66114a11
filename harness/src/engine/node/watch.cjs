// Preloaded with `--require` in a search. It starts the library just before the program, and tells
// it what cannot be seen from C: the timers, and whether the program looks at a clock or at chance.
// It schedules nothing, and passes every call on unchanged.
'use strict';

const { existsSync } = require('fs');

/** @param {string} note */
const tell = (note) => existsSync(`/dev/null/loop-litmus/${note}`);

/** Says when each timer is due, and when it is gone. */
function watchTimers() {
  const probe = setTimeout(() => {}, 2 ** 31 - 1);
  clearTimeout(probe);
  let count = 0;
  /** @type {WeakMap<object, { id: number, start: number | null, destroyed: boolean }>} */
  const states = new WeakMap();
  /** @param {object} timer */
  const stateOf = (timer) => {
    const state = states.get(timer) || { id: ++count, start: null, destroyed: false };
    states.set(timer, state);
    return state;
  };
  Object.defineProperties(Object.getPrototypeOf(probe), {
    _idleStart: {
      configurable: true,
      get() {
        return stateOf(this).start;
      },
      set(start) {
        const state = stateOf(this);
        state.start = start;
        if (start !== null) tell(`timer ${state.id} ${start} ${Math.trunc(this._idleTimeout)}`);
      },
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

/** @param {Function} callee */
function isCalledByNode(callee) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, frames) => frames[0]?.getFileName();
  Error.stackTraceLimit = 1;
  /** @type {{ stack?: unknown }} */
  const holder = {};
  Error.captureStackTrace(holder, callee);
  const file = holder.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return typeof file === 'string' && file.startsWith('node:');
}

/** @type {Set<string>} */
const told = new Set();

/**
 * @param {string} what
 * @param {Function} [callee] If given, a call from Node's own code does not count.
 */
function tellOnce(what, callee) {
  if (told.has(what) || (callee && isCalledByNode(callee))) return;
  told.add(what);
  tell(`uses ${what}`);
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {string} what
 * @param {boolean} [evenByNode]
 */
function watchCalls(owner, name, what, evenByNode = false) {
  if (typeof owner?.[name] !== 'function') return;
  /** @type {Required<Pick<ProxyHandler<Function>, 'apply'>>} */
  const handler = {
    apply(target, receiver, parameters) {
      tellOnce(what, evenByNode ? undefined : handler.apply);
      return Reflect.apply(target, receiver, parameters);
    },
  };
  // Before Node 19, `performance.now` cannot be assigned to.
  const value = new Proxy(owner[name], handler);
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

function watchClocksAndChance() {
  watchCalls(Date, 'now', 'clock');
  watchCalls(process.hrtime, 'bigint', 'clock');
  watchCalls(process, 'hrtime', 'clock');
  watchCalls(process, 'uptime', 'clock');
  watchCalls(console, 'time', 'clock');
  watchCalls(Object.getPrototypeOf(require('perf_hooks').performance), 'now', 'clock');
  /** @type {Required<Pick<ProxyHandler<DateConstructor>, 'construct'>>} */
  const handler = {
    construct(target, parameters, kind) {
      if (parameters.length === 0) tellOnce('clock', handler.construct);
      return Reflect.construct(target, parameters, kind);
    },
  };
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, handler);
  watchCalls(Math, 'random', 'chance');
}

/** What V8 does on threads of its own, and what runs only when the loop happens to turn. */
function watchOtherActors() {
  for (const name of ['compile', 'instantiate']) {
    watchCalls(globalThis.WebAssembly, name, 'engine-task', true);
  }
  watchCalls(Atomics, 'waitAsync', 'engine-task', true);
  watchCalls(globalThis.FinalizationRegistry?.prototype, 'register', 'collector');
  watchCalls(globalThis.WeakRef?.prototype, 'deref', 'collector');
  const probe = setImmediate(() => {});
  clearImmediate(probe);
  watchCalls(Object.getPrototypeOf(probe), 'unref', 'unref-immediate', true);
}

/** A throw that the process survives cuts its drain short, and any task of V8's finishes that. */
function watchSurvivedThrows() {
  const owner = /** @type {any} */ (process);
  owner._fatalException = new Proxy(owner._fatalException, {
    apply(target, receiver, [error, isRejection]) {
      const survives = Reflect.apply(target, receiver, [error, isRejection]);
      if (survives && !isRejection) tellOnce('leftovers');
      return survives;
    },
  });
}

/** The loop's clock must move while the thread is blocked. */
function watchBlocking() {
  Atomics.wait = new Proxy(Atomics.wait, {
    apply(target, receiver, parameters) {
      tell('blocks');
      let result;
      try {
        return (result = Reflect.apply(target, receiver, parameters));
      } finally {
        tell(`goes on ${result === 'timed-out' ? Math.ceil(parameters[3]) : 0}`);
      }
    },
  });
}

const settings = process.env.LOOP_LITMUS_WATCH;
// A worker inherits the option, but not the variable.
if (settings) {
  /** @type {{ otherPreloads: string | null, watches: boolean, skewsClocks: boolean }} */
  const { otherPreloads, watches, skewsClocks } = JSON.parse(settings);
  // The program and its children see the environment and the options that it was given.
  for (const name of ['WATCH', 'MODE', 'RUN']) delete process.env[`LOOP_LITMUS_${name}`];
  if (otherPreloads === null) delete process.env.LD_PRELOAD;
  else process.env.LD_PRELOAD = otherPreloads;
  process.execArgv.splice(process.execArgv.lastIndexOf(__filename) - 1, 2);
  delete require.cache[__filename];

  const seesTimers = !watches || watchTimers();
  if (watches) watchClocksAndChance();
  if (watches) watchOtherActors();
  if (watches) watchSurvivedThrows();
  watchBlocking();
  if (skewsClocks) tell('skew');
  tell('begin');
  if (!seesTimers) tell('uses unseen-timers');
} else {
  tell('begin');
}
