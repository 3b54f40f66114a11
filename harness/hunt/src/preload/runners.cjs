// Hears from node:test, mocha, jest and vitest when each test or hook begins and how it ends. Each
// is a scope of its own, so a delay keeps its address however the tests before it went.
'use strict';

const { AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const Module = require('module');
const { basename } = require('path');
const { record, tell } = require('./channel.cjs');

const LONGEST_MESSAGE = 2000;
const SEPARATOR = ' > ';

/** @type {Map<string, number>} */
const occurrences = new Map();

/** @param {string} text */
function hash(text) {
  let bits = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) bits = Math.imul(bits ^ text.charCodeAt(i), 0x01000193);
  return (bits | 1) >>> 0;
}

/**
 * @param {string | undefined} file
 * @param {string} name
 * @param {boolean} isHook
 */
function begin(file, name, isHook) {
  // Without its folder, so that a schedule holds in another checkout.
  const key = `${basename(file || '')}\n${name}`;
  const count = (occurrences.get(key) || 0) + 1;
  occurrences.set(key, count);
  const scope = hash(`${key}\n${count}`);
  tell(`scope ${scope.toString(16)}`);
  record({ event: 'begin', file, name, scope, is_hook: isHook });
}

/**
 * @param {string | undefined} file
 * @param {string} name
 * @param {any} [error] Nothing, if it passed.
 */
function end(file, name, error) {
  if (error === undefined) return record({ event: 'end', file, name });
  const named = error?.name && error.message ? `${error.name}: ${error.message}` : error?.message;
  const message = String(named || error).slice(0, LONGEST_MESSAGE);
  const stack = String(error?.stack || '').slice(-2 * LONGEST_MESSAGE);
  record({ event: 'end', file, name, message, stack });
}

/**
 * Calls `listener` before each call of a method, with its receiver and arguments.
 * @param {any} owner
 * @param {string} name
 * @param {(receiver: any, parameters: any[]) => void} listener
 */
function before(owner, name, listener) {
  owner[name] = new Proxy(owner[name], {
    apply(target, receiver, parameters) {
      listener(receiver, parameters);
      return Reflect.apply(target, receiver, parameters);
    },
  });
}

/** Results come from the events that every reporter gets. */
function listenToNodeTest() {
  /** @type {WeakSet<object>} */
  const known = new WeakSet();
  /** @type {(test: any) => string[]} */
  const pathOf = (test) => (test?.parent ? [...pathOf(test.parent), test.name] : []);
  /** @type {string[]} */
  const reported = [];
  /** @param {any} data */
  const onResult = ({ details, file, name, nesting, skip, todo }) => {
    const { error } = details || {};
    if (skip || todo || error?.failureType === 'subtestsFailed') return;
    if (details?.type === 'suite' && !error) return;
    const path = [...reported.slice(0, nesting), name].join(SEPARATOR);
    end(file || process.argv[1], path, error && (error.cause ?? error));
  };
  /** @param {any} test */
  const onRun = (test) => {
    const kind = test.constructor.name;
    if (kind !== 'Test' && kind !== 'TestHook') return;
    if (test.reporter?.on && !known.has(test.reporter)) {
      known.add(test.reporter);
      test.reporter.on('test:start', (/** @type {any} */ data) => {
        reported[data.nesting] = data.name;
      });
      test.reporter.on('test:pass', onResult).on('test:fail', onResult);
    }
    const file = test.loc?.file || process.argv[1];
    if (kind === 'TestHook') begin(file, `${test.hookType || 'a'} hook`, true);
    else if (test.parent) begin(file, pathOf(test).join(SEPARATOR), false);
  };
  // The class of tests is not exported, but each root test gives itself a reporter.
  Object.defineProperty(AsyncResource.prototype, 'reporter', {
    configurable: true,
    set(value) {
      const own = { value, configurable: true, enumerable: true, writable: true };
      Object.defineProperty(this, 'reporter', own);
      const prototype = Object.getPrototypeOf(this);
      if (this.constructor.name !== 'Test' || known.has(prototype)) return;
      known.add(prototype);
      before(prototype, 'runInAsyncScope', onRun);
    },
  });
}

/** A runner is known by the first listener that it gives itself. */
function listenToMocha() {
  /** @type {WeakSet<object>} */
  const known = new WeakSet();
  /** @param {any} test */
  const nameOf = (test) => test.titlePath().join(SEPARATOR);
  before(EventEmitter.prototype, 'on', (runner, [event]) => {
    if (event !== 'test end' || !runner.suite || known.has(runner)) return;
    known.add(runner);
    /** @param {any} runnable */
    const wrap = (runnable) => {
      if (!runnable.run || known.has(runnable)) return;
      known.add(runnable);
      // The runner announces a test before its hooks, so the test's own start is its `run`.
      before(runnable, 'run', () =>
        begin(runnable.file, nameOf(runnable), runnable.type === 'hook'),
      );
    };
    runner.on('test', wrap).on('hook', wrap);
    runner.on('pass', (/** @type {any} */ test) => end(test.file, nameOf(test)));
    runner.on('fail', (/** @type {any} */ test, /** @type {any} */ error) => {
      end(test.file, nameOf(test), error ?? 'failed');
    });
  });
}

/** jest-circus gives its events to the environment, if that has a method for them. */
function listenToJest() {
  /** @type {(block: any) => string[]} */
  const pathOf = (block) => (block?.parent ? [...pathOf(block.parent), block.name] : []);
  /**
   * @this {any}
   * @param {{ name: string, test?: any, hook?: any }} event
   */
  function handleTestEvent(event) {
    const { name, test, hook } = event;
    const file = this.global?.[Symbol.for('$$jest-matchers-object')]?.state?.testPath;
    const path = pathOf(test || hook?.parent).join(SEPARATOR);
    if (name === 'test_fn_start') begin(file, path, false);
    if (name === 'hook_start') begin(file, `${hook.type} hook of ${path}`, true);
    if (name === 'test_done') end(file, path, [test.errors[0]].flat().find(Boolean));
  }
  const { load } = /** @type {any} */ (Module.prototype);
  /** @type {any} */ (Module.prototype).load = function (/** @type {string} */ path) {
    const result = load.call(this, path);
    const environment =
      /jest-environment-[\w-]+[\\/]build[\\/]index\.js$/.test(path) && this.exports;
    const prototype = environment && (environment.default || environment).prototype;
    if (prototype && !prototype.handleTestEvent) prototype.handleTestEvent = handleTestEvent;
    return result;
  };
}

/** A worker of vitest's keeps the running test in its state, which it defines as a global. */
function listenToVitest() {
  /** @type {(task: any) => string[]} */
  const pathOf = (task) => (task && !task.filepath ? [...pathOf(task.suite), task.name] : []);
  before(Object, 'defineProperty', (_, [, key, description]) => {
    const state = key === '__vitest_worker__' && description.value;
    if (!state) return;
    /** @type {any} */
    let current;
    Reflect.defineProperty(state, 'current', {
      configurable: true,
      enumerable: true,
      get: () => current,
      set(next) {
        /** @param {any} task */
        const nameOf = (task) => pathOf(task).join(SEPARATOR);
        const outcome = current?.type === 'test' && current !== next && current.result?.state;
        if (outcome === 'pass') end(current.file?.filepath, nameOf(current));
        if (outcome === 'fail') {
          end(current.file?.filepath, nameOf(current), current.result.errors?.[0] ?? 'failed');
        }
        if (next?.type === 'test' && next !== current)
          begin(next.file?.filepath, nameOf(next), false);
        current = next;
      },
    });
  });
}

function listen() {
  const script = process.argv[1] || '';
  listenToNodeTest();
  if (/mocha/.test(script)) listenToMocha();
  if (/jest/.test(script)) listenToJest();
  if (process.env.VITEST) listenToVitest();
}

module.exports = { listen };
