// vitest. A worker defines its state as a global, and each task there has a result that is filled
// in as it runs. Watching those keeps concurrent tests apart.
'use strict';

const { realpathSync } = require('fs');
const vm = require('vm');
const { before, watch } = require('../intercept.cjs');
const { enterRealm } = require('../realms.cjs');
const journal = require('./journal.cjs');
const { filesLeftOut, isLeftOut, reorder } = require('./selection.cjs');

const RUNNER = 'vitest';

/** @typedef {import('./journal.cjs').Id} Id */

/** @type {WeakMap<object, Id>} */
const ids = new WeakMap();
/** The state of this worker. @type {any} */
let worker;

/** @type {(task: any) => string[]} */
const pathOf = (task) => (task && !task.filepath ? [...pathOf(task.suite), task.name] : []);

/**
 * @param {any} test
 * @param {Id} id
 */
function watchTest(test, id) {
  if (test.mode === 'skip' || test.mode === 'todo') return journal.end(id, 'skipped');
  watch(test, 'result', (result) => {
    if (result?.state === 'skip') return journal.end(id, 'skipped');
    if (result?.state !== 'run') return;
    // The errors of every try are kept in one list.
    let forgiven = 0;
    const fail = () => journal.fail(id, result.errors?.[forgiven] ?? 'failed');
    journal.beginTest(id);
    watch(result, 'retryCount', () => {
      fail();
      forgiven = result.errors?.length ?? 0;
      journal.retry(id);
      journal.beginTest(id);
    });
    watch(result, 'duration', () => {
      if (result.state === 'fail') fail();
      journal.end(id, result.state === 'fail' ? 'failed' : 'passed');
    });
  });
}

/**
 * @param {any} suite
 * @param {Id} id
 */
function watchSuite(suite, id) {
  watch(suite, 'result', (result) => {
    if (result?.state !== 'run') return;
    /** The first hook that did not come to its end. @type {Id | undefined} */
    let failed;
    /** @type {Id | undefined} */
    let running;
    /** @type {(hook: string, state: string) => void} */
    const onHook = (hook, state) => {
      if (running) journal.endHook();
      if (state === 'run') failed ??= running;
      running = state === 'run' ? journal.beginSuiteHook(id, hook) : undefined;
    };
    watch(result, 'hooks', (hooks) => {
      for (const hook of ['beforeAll', 'afterAll']) watch(hooks, hook, (to) => onHook(hook, to));
    });
    watch(result, 'duration', () => {
      if (result.errors?.length) journal.fail(failed ?? running ?? id, result.errors[0]);
      if (running) journal.endHook();
    });
  });
}

/** @param {any} file Its tests have been collected, and none has run. */
function watchFile(file) {
  const name = journal.namer();
  /** Gives whether all of it is left out. @type {(task: any) => boolean} */
  const select = (task) => {
    const id = task === file ? { file: file.filepath } : name(file.filepath, pathOf(task));
    ids.set(task, id);
    const below = task.tasks?.map(select);
    const isOut = below ? below.length > 0 && below.every(Boolean) : isLeftOut(id);
    if (isOut) task.mode = 'skip';
    if (below) reorder(task.tasks, (/** @type {any} */ child) => ids.get(child) ?? {});
    (below ? watchSuite : watchTest)(task, id);
    return isOut;
  };
  select(file);
}

/** @param {any} state */
function watchWorker(state) {
  const seen = new WeakSet();
  // A file is current when it is about to be loaded, and again when it is about to be run.
  watch(state, 'current', (task) => {
    if (!task?.filepath || ids.has(task)) return;
    if (!seen.has(task)) journal.open(RUNNER, task.filepath);
    seen.add(task);
    if (task.result?.state === 'fail')
      journal.fail({ file: task.filepath }, task.result.errors?.[0]);
    else if (task.tasks.length > 0) watchFile(task);
  });
  /** An error that nothing caught fails the run, though no test. @type {ProxyHandler<any>} */
  const overhearing = {
    get(rpc, method) {
      if (method !== 'onUnhandledError') return rpc[method];
      return (/** @type {unknown[]} */ ...parameters) => {
        const isInTest = state.current?.type === 'test';
        journal.fail(
          (isInTest && ids.get(state.current)) || { file: state.filepath },
          parameters[0],
        );
        return rpc[method](...parameters);
      };
    },
  };
  if (state.rpc) state.rpc = new Proxy(state.rpc, overhearing);
}

function isCommandLine() {
  try {
    const script = process.argv[1] ?? '';
    return script.includes('vitest') && realpathSync(script).endsWith('/vitest/vitest.mjs');
  } catch {
    return false;
  }
}

/** Elsewhere a file that is left out is loaded, and all its tests are skipped. */
function leaveFilesOut() {
  const escaped = [...filesLeftOut].map((file) => file.replace(/[()[\]{}*?!+@|\\]/g, '\\$&'));
  const end = process.argv.indexOf('--');
  process.argv.splice(end < 0 ? Infinity : end, 0, ...escaped.map((file) => `--exclude=${file}`));
}

function listen() {
  if (isCommandLine()) {
    journal.open(RUNNER);
    leaveFilesOut();
  }
  if (!process.env.VITEST) return;
  const watched = new WeakSet();
  before(Object, 'defineProperty', (_, [owner, key, description]) => {
    const state = key === '__vitest_worker__' && description.value;
    if (!state) return;
    if (vm.isContext(owner)) enterRealm(vm.runInContext('globalThis', owner));
    if (!watched.has(state)) watchWorker(state);
    watched.add(state);
    worker = state;
  });
}

/** vitest keeps a module's source map beside its code. @param {string} file */
const sourceMapOf = (file) => worker?.evaluatedModules?.getModuleSourceMapById?.(file)?.map;

module.exports = { listen, sourceMapOf };
