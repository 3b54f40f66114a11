// Runs a program on the mock timers of node:test: node node-test.cjs FILE [ARGS]
'use strict';

const { mock } = require('node:test');
const { run } = require('./driver/run.cjs');

mock.timers.enable();

run({
  now: Date.now,
  setNow: (ms) => mock.timers.setTime(ms),
  // It has no way to fire one timer, nor to let promises run between two.
  fire: (ms) => mock.timers.tick(ms),
});
