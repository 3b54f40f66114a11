// Runs a program on @sinonjs/fake-timers: node adapter.cjs FILE [ARGS]
'use strict';

const { runMain } = require('node:module');
const { resolve } = require('node:path');
const FakeTimers = require('@sinonjs/fake-timers');

const realSetImmediate = setImmediate;

// Ticks and microtasks stay real, as in most test suites: promises cannot be faked.
const clock = FakeTimers.install({
  toFake: [
    'setTimeout',
    'clearTimeout',
    'setInterval',
    'clearInterval',
    'setImmediate',
    'clearImmediate',
  ],
});

/** Fires one fake timer in each turn of the real loop, so that ticks and microtasks run between. */
function step() {
  if (clock.countTimers() === 0) return;
  realSetImmediate(step);
  clock.next();
}

// The program sees itself as the entry file.
process.argv.splice(1, 2, resolve(process.argv[2]));
process.on('beforeExit', () => {
  if (clock.countTimers() > 0) realSetImmediate(step);
});
runMain();
