// node:test. Its classes are not exported, but each test, suite and hook is an AsyncResource that
// gives itself a reporter.
'use strict';

const { AsyncResource } = require('async_hooks');
const { resolve } = require('path');
const { fileURLToPath } = require('url');
const { around, before, onAssigned } = require('../intercept.cjs');
const journal = require('./journal.cjs');
const { filesLeftOut, isLeftOut, isReordering, reorder } = require('./selection.cjs');

const RUNNER = 'node:test';
const LATE_ERROR = /^(?:Error|Warning): (?:Test "(.*?)" )?.*asynchronous activity after the test/s;

/** @typedef {import('./journal.cjs').Id} Id */

const { setImmediate } = globalThis;
const name = journal.namer();
/** A test has no name yet when it is first seen. @type {any[]} */
const unnamed = [];
/** @type {Map<any, Id>} */
const ids = new Map();
/** By the context that a test or a hook is called with. @type {WeakMap<object, any>} */
const owners = new WeakMap();
/** The suites' hooks that are running. @type {Map<any, Id>} */
const suiteHooks = new Map();
/** What those threw, which the runner hands on to tests that never ran. */
const hookErrors = new Set();
/** The standard error of each file's process. @type {WeakMap<object, string>} */
const printed = new WeakMap();
const begun = new WeakSet();
const ended = new WeakSet();
/** The last error that nobody caught. @type {any} */
let uncaught;

/** @param {any} test */
const kindOf = (test) => test.constructor.name;
/** @type {(test: any) => string[]} */
const pathOf = (test) => (test.parent ? [...pathOf(test.parent), test.name] : []);
/** @param {any} error */
const causeOf = (error) => (error?.code === 'ERR_TEST_FAILURE' && error.cause) || error;
/** @param {string | undefined} file */
const asPath = (file) => (file?.startsWith('file:') ? fileURLToPath(file) : file);

/** @param {any} test */
const fileOf = (test) => asPath(test.loc?.file) || process.argv[1];

/**
 * @param {any} test
 * @returns {Id}
 */
function idOf(test) {
  for (const next of unnamed.splice(0)) {
    const id = name(fileOf(next), pathOf(next));
    const entry = next.entryFile ?? process.argv[1];
    ids.set(next, entry === id.file ? id : { ...id, entry });
  }
  return ids.get(test) ?? { file: process.argv[1] };
}

/** @type {(test: any) => boolean} */
const isAllLeftOut = (test) =>
  kindOf(test) === 'Suite' ? test.subtests.every(isAllLeftOut) : isLeftOut(idOf(test));

/** @param {any} test */
function onRun(test) {
  const isFile = kindOf(test) === 'FileTest';
  if (isFile ? filesLeftOut.has(resolve(test.name)) : test.parent && isLeftOut(idOf(test))) {
    Object.assign(test, { fn() {}, skipped: true, expectedAssertions: undefined });
  }
}

/**
 * @param {any} runnable
 * @param {any[]} parameters Its function, and the context.
 */
function onBody(runnable, [, context]) {
  if (kindOf(runnable) === 'Test' && runnable.parent && !runnable.skipped) {
    begun.add(runnable);
    journal.beginTest(idOf(runnable));
  }
  if (kindOf(runnable) !== 'TestHook') return;
  const owner = owners.get(context);
  const hook = runnable.hookType || 'a';
  const label = { file: fileOf(runnable), name: `${hook} hook` };
  if (owner?.parent && kindOf(owner) === 'Test') journal.beginTestHook(idOf(owner), hook, label);
  else suiteHooks.set(runnable, journal.beginSuiteHook(idOf(owner), hook, label));
}

/** @param {any} hook */
function onHookEnd(hook) {
  const id = suiteHooks.get(hook);
  suiteHooks.delete(hook);
  if (id && hook.error) {
    hookErrors.add(causeOf(hook.error));
    journal.fail(id, causeOf(hook.error));
  }
  journal.endHook();
}

/** @param {any} test */
function onEnd(test) {
  if (kindOf(test) === 'TestHook') return onHookEnd(test);
  if (!test.parent || ended.has(test)) return;
  ended.add(test);
  if (kindOf(test) === 'FileTest') return onFileEnd(test);
  const error = test.passed || test.isTodo ? undefined : test.error;
  const isCancelled = error?.failureType === 'cancelledByParent';
  const isVictim = isCancelled
    ? !begun.has(test) || (test.parent.parent && test.parent.error)
    : hookErrors.has(causeOf(error));
  if (error && !isVictim) journal.fail(idOf(test), causeOf(error));
  if (kindOf(test) === 'Suite') return;
  const hasRun = !test.skipped && !test.filtered && !test.isTodo && !isVictim;
  journal.end(idOf(test), hasRun ? (error ? 'failed' : 'passed') : 'skipped');
}

/** The runner says only "test failed" of a file, and passes on what its process printed. */
function onFileEnd(/** @type {any} */ file) {
  if (file.skipped) return;
  const error = file.passed ? undefined : file.error?.message;
  journal.endFile(RUNNER, resolve(file.name), error, error && printed.get(file));
}

/**
 * @param {any} file
 * @param {any[]} parameters
 */
function onFileReport(file, [{ type, data }]) {
  if (type === 'test:stderr') printed.set(file, (printed.get(file) ?? '') + data.message);
}

/**
 * An error that comes after its test has ended fails the file, and shows only in a remark.
 * @param {any} root
 * @param {any[]} parameters
 */
function onRemark(root, [text]) {
  const found = !root.parent && LATE_ERROR.exec(text);
  if (!found) return;
  const test = [...ids.keys()].findLast((one) => one.name === found[1]);
  journal.fail(idOf(test), { message: text, stack: uncaught?.stack });
}

/**
 * A test starts as soon as it is declared, so those of one turn are held back for the next. Only
 * suites and the top of a file have an order to change: a test awaits its own subtests.
 * @param {any} prototype
 */
function startInAnotherOrder(prototype) {
  /** By their parent. @type {Map<any, { test: any, start: () => void }[]>} */
  const held = new Map();
  /** @param {any} parent */
  function release(parent) {
    const waiting = held.get(parent) ?? [];
    held.delete(parent);
    // Results are printed by these numbers, and a file ends when the last has been printed.
    const numbers = waiting.map(({ test }) => [test.testNumber, test.childNumber]);
    reorder(waiting, ({ test }) => idOf(test));
    waiting.forEach(({ test }, place) => {
      test.testNumber = numbers[place][0];
      if ('childNumber' in test) test.childNumber = numbers[place][1];
    });
    for (const { start } of waiting) start();
  }
  around(prototype, 'start', (start, test) => {
    const { parent } = test;
    if (kindOf(test) === 'FileTest' || (parent.parent && kindOf(parent) !== 'Suite'))
      return start();
    if (!held.has(parent)) {
      held.set(parent, []);
      setImmediate(release, parent);
    }
    return new Promise((settle) => held.get(parent)?.push({ test, start: () => settle(start()) }));
  });
}

/** @param {any} prototype That of `Test`, or of a class that extends it. */
function instrument(prototype) {
  /** @param {string} method */
  const own = (method) => (Object.hasOwn(prototype, method) ? prototype : undefined);
  before(own('postRun'), 'postRun', onEnd);
  before(own('addToReport'), 'addToReport', onFileReport);
  around(own('getRunArgs'), 'getRunArgs', (call, test) => {
    const given = call();
    if (given?.ctx && kindOf(test) !== 'TestHook') owners.set(given.ctx, test);
    return given;
  });
  if (kindOf(prototype) !== 'Test') return;
  before(prototype, 'run', onRun);
  before(prototype, 'runInAsyncScope', onBody);
  before(prototype, 'diagnostic', onRemark);
  before(process, 'emit', (_, [event, error]) => {
    if (event === 'uncaughtException' || event === 'unhandledRejection') uncaught = error;
  });
  around(prototype, 'runHook', (call, test) =>
    kindOf(test) === 'Suite' && test.subtests.length > 0 && isAllLeftOut(test) ? undefined : call(),
  );
  if (isReordering) startInAnotherOrder(prototype);
}

function listen() {
  const instrumented = new WeakSet();
  onAssigned(AsyncResource.prototype, 'reporter', (test) => {
    if (typeof test.createSubtest !== 'function') return;
    const prototype = Object.getPrototypeOf(test);
    if (!instrumented.has(prototype)) {
      instrumented.add(prototype);
      instrument(prototype);
      const isGivenFiles = process.execArgv.includes('--test');
      if (kindOf(test) === 'Test') journal.open(RUNNER, isGivenFiles ? undefined : process.argv[1]);
    }
    if (kindOf(test) === 'Test' || kindOf(test) === 'Suite') unnamed.push(test);
  });
}

module.exports = { listen };
