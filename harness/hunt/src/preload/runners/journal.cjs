// What the adapters write down (`events.rs`). Each test and each hook is a scope of its own, so a
// delay keeps its address however the tests before it went.
'use strict';

const { readFileSync } = require('fs');
const { basename } = require('path');
const { record, tell } = require('../channel.cjs');
const { hash, isLeftOut, scopeInFullRun } = require('./selection.cjs');

const LONGEST_MESSAGE = 2000;
const LONGEST_OUTPUT = 8000;
const SEPARATOR = ' > ';

/**
 * A test, a suite's hook, or with no name a file. `ordinal` tells apart those of one name, and
 * `entry` is the file that the runner was given, if another declares the test.
 * @typedef {{ file?: string, name?: string, ordinal?: number, entry?: string }} Id
 */

/** Gives a function that counts how often it was given a text. */
function counter() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return (/** @type {string} */ text) => {
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    return count;
  };
}

/** Gives a function that names tests, which must be called in the order of their declaration. */
function namer() {
  const count = counter();
  /** @type {(file: string | undefined, path: string[]) => Id} */
  const idOf = (file, path) => {
    const name = path.join(SEPARATOR);
    return { file, name, ordinal: count(`${file}\n${name}`) - 1 };
  };
  return idOf;
}

/** @type {number[] | undefined} */
let ancestors;

function readAncestors() {
  const found = [];
  try {
    for (let id = process.ppid; id > 1;) {
      found.push(id);
      const status = readFileSync(`/proc/${id}/stat`, 'latin1');
      id = Number(status.slice(status.lastIndexOf(')')).split(' ')[2]);
    }
  } catch {
    // That process has ended, or the program may not look.
  }
  return found;
}

/**
 * A runner is at work here. Its ancestors tell whether it is only the subject of another's test.
 * @param {string} runner
 * @param {string} [file] The one whose tests it is about to run.
 */
function open(runner, file) {
  ancestors ??= readAncestors();
  record({ event: 'open', runner, file, ancestors });
}

const countScope = counter();

/**
 * @param {Id} owner
 * @param {{ file?: string, name?: string }} label What stored schedules know the scope by.
 * @param {{ hook?: string, suite?: string }} role
 */
function enter(owner, label, role) {
  // Without its folder, so that a schedule holds in another checkout.
  const key = `${basename(label.file ?? '')}\n${label.name}`;
  const counted = hash(`${key}\n${countScope(key)}`);
  const scope = scopeInFullRun(owner, role.hook ?? '') ?? counted;
  tell(`scope ${scope.toString(16)}`);
  record({ event: 'begin', test: owner, scope, ...role });
}

/** @param {Id} test */
const beginTest = (test) => enter(test, test, {});

/**
 * A hook that runs for one test, and fails as that test.
 * @param {Id} test
 * @param {string} hook
 * @param {{ file?: string, name?: string }} label
 */
const beginTestHook = (test, hook, label) => enter(test, label, { hook });

/**
 * A hook that runs once for a suite, and fails in its own name, which this gives.
 * @param {Id} suite
 * @param {string} hook
 * @param {{ file?: string, name?: string }} [label]
 */
function beginSuiteHook(suite, hook, label) {
  const name = [suite.name, `${hook} hook`].filter(Boolean).join(SEPARATOR);
  const own = { ...suite, name };
  enter(own, label ?? own, { hook, suite: suite.name ?? '' });
  return own;
}

const endHook = () => record({ event: 'end_hook' });

/**
 * @param {Id} test
 * @param {'passed' | 'failed' | 'skipped'} outcome
 */
function end(test, outcome) {
  if (!isLeftOut(test)) record({ event: 'end', test, outcome });
}

/** @param {any} error Whatever was thrown. */
function described(error) {
  try {
    const named = error?.name && error.message ? `${error.name}: ${error.message}` : error?.message;
    return {
      message: String(named || error).slice(0, LONGEST_MESSAGE),
      stack: String(error?.stack || '').slice(-2 * LONGEST_MESSAGE),
    };
  } catch {
    return { message: 'a value that cannot be printed was thrown', stack: '' };
  }
}

/**
 * @param {Id} test
 * @param {unknown} error
 */
const fail = (test, error) => record({ event: 'fail', test, thrown: described(error) });

/** The runner forgives the failure just reported, and tries again. @param {Id} test */
const retry = (test) => record({ event: 'retry', test });

/**
 * What the process that hands out files was told of one.
 * @param {string} runner
 * @param {string} file
 * @param {unknown} [error]
 * @param {string} [output] What its process printed, where that says more than the error.
 */
function endFile(runner, file, error, output) {
  const thrown = error ? described(error) : undefined;
  record({ event: 'end_file', runner, file, thrown, output: output?.slice(-LONGEST_OUTPUT) });
}

module.exports = {
  SEPARATOR,
  beginSuiteHook,
  beginTest,
  beginTestHook,
  end,
  endFile,
  endHook,
  fail,
  namer,
  open,
  retry,
};
