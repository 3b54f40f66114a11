// What the adapters share. Require it before the library is installed.
'use strict';

const { AsyncResource } = require('node:async_hooks');
const { runMain, syncBuiltinESMExports } = require('node:module');
const { resolve } = require('node:path');
const { Pacer } = require('./pacer.cjs');
const { watchClocks, watchTicks, watchTimers } = require('./watch.cjs');

/**
 * What an adapter says of its library.
 * @typedef {object} Library
 * @property {() => number} now Its clock, in milliseconds.
 * @property {(ms: number) => void} setNow Moves the clock, and fires nothing.
 * @property {(ms: number) => void} fire Fires its next timer, which should be due in `ms`.
 * @property {() => void} [runTicks] Runs its ticks and microtasks, if it fakes them.
 */

/**
 * Runs the program that the command line names, on a library that is installed.
 * @param {Library} library
 */
function run(library) {
  const pacer = new Pacer(library);
  watchTimers(pacer);
  watchClocks(pacer);
  if (library.runTicks) watchTicks(pacer, AsyncResource.bind(library.runTicks));
  syncBuiltinESMExports();
  // A hook would hear of the pacer's timers, and never of the library's.
  Reflect.set(globalThis, 'loopLitmusLacks', ['async-hooks']);

  // The program sees itself as the entry file.
  process.argv.splice(1, 2, resolve(process.argv[2]));
  runMain();
}

/**
 * For @sinonjs/fake-timers, and the libraries that are built on it.
 * @param {{ now: number, next(): unknown }} clock
 * @returns {Library}
 */
function onSinonClock(clock) {
  return {
    now: () => clock.now,
    setNow: (ms) => void (clock.now = ms),
    fire: () => clock.next(),
  };
}

module.exports = { run, onSinonClock };
