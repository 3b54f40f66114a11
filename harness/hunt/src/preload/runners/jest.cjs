// jest. jest-runner hands out the files, and jest-circus runs each and tells its environment.
'use strict';

const Module = require('module');
const { around, before } = require('../intercept.cjs');
const { enterRealm } = require('../realms.cjs');
const journal = require('./journal.cjs');
const { filesLeftOut, isLeftOut, reorder } = require('./selection.cjs');

const RUNNER = 'jest';
const PARTS = /\/(jest-circus(?:\/build)?\/runner|(?:jest-runner|@jest\/core)\/build\/index)\.js$/;

/** @typedef {import('./journal.cjs').Id} Id */

/** @type {(block: any) => string[]} */
const pathOf = (block) => (block?.parent ? [...pathOf(block.parent), block.name] : []);

/** circus pairs what was thrown with an error that has the test's place. @param {any} entry */
const thrownIn = (entry) => (Array.isArray(entry) ? entry[0] || entry[1] : entry);

/**
 * Gives the handler of one file's events.
 * @param {string} file
 */
function handlerFor(file) {
  const name = journal.namer();
  /** @type {Map<any, Id>} */
  const ids = new Map();
  /** @param {any} one */
  const idOf = (one) => ids.get(one) ?? { file, name: pathOf(one).join(journal.SEPARATOR) };
  /** What suites' hooks threw, which circus hands on to tests that never ran. */
  const hookErrors = new Set();
  /** @type {Map<any, Id>} */
  const suiteHooks = new Map();

  /** Gives whether all of it is left out. @type {(one: any) => boolean} */
  const select = (one) => {
    ids.set(one, name(file, pathOf(one)));
    const below = one.children?.map(select);
    const isOut = below ? below.length > 0 && below.every(Boolean) : isLeftOut(idOf(one));
    if (isOut) one.mode = 'skip';
    if (below) reorder(one.children, idOf);
    return isOut;
  };

  /** @type {Record<string, (event: any, state: any) => void>} */
  const handlers = {
    run_start: (_, state) => select(state.rootDescribeBlock),
    hook_start({ hook }, { currentlyRunningTest: test }) {
      const label = { file, name: `${hook.type} hook of ${idOf(hook.parent).name}` };
      if (hook.type.endsWith('Each')) journal.beginTestHook(idOf(test), hook.type, label);
      else suiteHooks.set(hook, journal.beginSuiteHook(idOf(hook.parent), hook.type, label));
    },
    hook_success: journal.endHook,
    hook_failure({ hook, error }) {
      const id = suiteHooks.get(hook);
      if (id) {
        hookErrors.add(error);
        journal.fail(id, error);
      }
      journal.endHook();
    },
    test_fn_start: ({ test }) => journal.beginTest(idOf(test)),
    test_skip: ({ test }) => journal.end(idOf(test), 'skipped'),
    test_todo: ({ test }) => journal.end(idOf(test), 'skipped'),
    test_retry: ({ test }) => journal.retry(idOf(test)),
    describe_retry({ describeBlock }) {
      /** @type {(one: any) => void} */
      const retry = (one) =>
        one.children ? one.children.forEach(retry) : journal.retry(idOf(one));
      retry(describeBlock);
    },
    test_done({ test }) {
      if (test.errors.length === 0) return journal.end(idOf(test), 'passed');
      const error = thrownIn(test.errors[0]);
      if (hookErrors.has(error)) return journal.end(idOf(test), 'skipped');
      journal.fail(idOf(test), error);
      journal.end(idOf(test), 'failed');
    },
  };
  return (/** @type {any} */ event, /** @type {any} */ state) =>
    handlers[event.name]?.(event, state);
}

/**
 * @param {unknown} _
 * @param {any[]} parameters Those of circus's entry point.
 */
function onFile(_, [, , environment, , file]) {
  journal.open(RUNNER, file);
  enterRealm(environment.global);
  const handle = handlerFor(file);
  const own = environment.handleTestEvent;
  environment.handleTestEvent = (/** @type {any} */ event, /** @type {any} */ state) => {
    handle(event, state);
    return own?.call(environment, event, state);
  };
}

/**
 * @param {any} runner
 * @param {any[]} parameters The files come first.
 */
function onFiles(runner, parameters) {
  const files = parameters[0].filter((/** @type {any} */ { path }) => !filesLeftOut.has(path));
  reorder(files, (/** @type {any} */ { path }) => ({ file: path }));
  parameters[0] = files;
  runner.on?.('test-file-failure', (/** @type {any[]} */ [{ path }, error]) => {
    journal.endFile(RUNNER, path, error);
  });
  runner.on?.('test-file-success', (/** @type {any[]} */ [{ path }, result]) => {
    journal.endFile(RUNNER, path, result.testExecError);
  });
}

function listen() {
  around(Module.prototype, 'load', (load, module, [path]) => {
    const result = load();
    const part = PARTS.exec(path)?.[1];
    if (part?.startsWith('jest-circus')) {
      module.exports = { __esModule: true, default: module.exports.default ?? module.exports };
      before(module.exports, 'default', onFile);
    } else if (part?.startsWith('jest-runner')) {
      before(module.exports.default?.prototype, 'runTests', onFiles);
    } else if (part) {
      journal.open(RUNNER);
    }
    return result;
  });
}

module.exports = { listen };
