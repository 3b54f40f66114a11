// mocha. Its runner is an EventEmitter that gives itself a default filter.
'use strict';

const EventEmitter = require('events');
const { resolve } = require('path');
const { before, onAssigned } = require('../intercept.cjs');
const journal = require('./journal.cjs');
const { filesLeftOut, isLeftOut, reorder } = require('./selection.cjs');

const RUNNER = 'mocha';
const HOOK_KIND = /^"(before|after) (all|each)"/;

/** @typedef {import('./journal.cjs').Id} Id */

/** A mocha that a test makes in this thread is that test's subject, and is not listened to. */
let isRunning = false;

/**
 * Names the tests below a suite, and takes out those that are not wanted. mocha passes over a
 * suite with none, hooks and all.
 * @param {any} root
 */
function select(root) {
  const name = journal.namer();
  /** @type {Map<any, Id>} */
  const ids = new Map();
  /** @param {any} suite */
  function visit(suite) {
    for (const one of [suite, ...suite.tests]) ids.set(one, name(one.file, one.titlePath()));
    suite.suites.forEach(visit);
    suite.tests = suite.tests.filter((/** @type {any} */ test) => !isLeftOut(ids.get(test) ?? {}));
    for (const siblings of [suite.tests, suite.suites])
      reorder(siblings, (one) => ids.get(one) ?? {});
  }
  visit(root);
  return ids;
}

/** @param {any} runner */
function listenToTests(runner) {
  /** @type {Map<any, Id>} */
  let ids = new Map();
  /** What the failure of each hook is put down to. @type {Map<any, Id>} */
  const blamed = new Map();
  const wrapped = new WeakSet();

  /** A retry is a copy of the test. @param {any} test */
  const idOf = (test) =>
    ids.get(test.retriedTest?.() ?? test) ?? {
      file: test.file,
      name: test.titlePath().join(journal.SEPARATOR),
    };

  /** @param {any} runnable */
  function begin(runnable) {
    if (runnable.type !== 'hook') return journal.beginTest(idOf(runnable));
    const label = { file: runnable.file, name: runnable.titlePath().join(journal.SEPARATOR) };
    const [kind = 'a', , often] = HOOK_KIND.exec(runnable.title) ?? [];
    if (often === 'each') {
      const test = idOf(runnable.ctx.currentTest);
      blamed.set(runnable, test);
      journal.beginTestHook(test, kind, label);
    } else {
      const suite = { ...idOf(runnable.parent), file: runnable.file };
      blamed.set(runnable, journal.beginSuiteHook(suite, kind, label));
    }
  }

  // The runner announces a test before its hooks, so the test's own start is its `run`.
  /** @param {any} runnable */
  function wrap(runnable) {
    if (!wrapped.has(runnable)) before(runnable, 'run', begin);
    wrapped.add(runnable);
  }

  /** @type {(runnable: any, error: unknown) => void} */
  const onFail = (runnable, error) => {
    // An error between tests comes with a stand-in, which has no type.
    journal.fail(blamed.get(runnable) ?? (runnable.type ? idOf(runnable) : {}), error);
    if (runnable.type === 'test') journal.end(idOf(runnable), 'failed');
    if (runnable.type === 'hook') journal.endHook();
  };

  runner.on('start', () => {
    isRunning = true;
    ids = select(runner.suite);
  });
  runner.on('end', () => (isRunning = false));
  runner.on('test', wrap).on('hook', wrap).on('hook end', journal.endHook).on('fail', onFail);
  runner.on('pass', (/** @type {any} */ test) => journal.end(idOf(test), 'passed'));
  runner.on('pending', (/** @type {any} */ test) => journal.end(idOf(test), 'skipped'));
  runner.on('retry', (/** @type {any} */ test, /** @type {unknown} */ error) => {
    journal.fail(idOf(test), error);
    journal.retry(idOf(test));
  });
}

/** With `--parallel` the workers are heard, and this runner only repeats them. @param {any} runner */
function listenToWorkers(runner) {
  before(runner, 'run', (_, [, given]) => {
    if (!Array.isArray(given?.files)) return;
    given.files = given.files.filter(
      (/** @type {string} */ one) => !filesLeftOut.has(resolve(one)),
    );
  });
  runner.on('test end', (/** @type {any} */ test) => journal.endFile(RUNNER, test.file));
  // A file that does not load is reported here alone, and not by name.
  before(runner, 'fail', (_, [, error]) => journal.fail({}, error));
}

function listen() {
  onAssigned(EventEmitter.prototype, '_defaultGrep', (runner) => {
    if (isRunning || typeof runner.runSuite !== 'function') return;
    journal.open(RUNNER);
    if (runner.isParallelMode?.()) listenToWorkers(runner);
    else listenToTests(runner);
  });
}

module.exports = { listen };
