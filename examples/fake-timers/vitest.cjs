// Runs a program on vi.useFakeTimers(), with its defaults: node vitest.cjs FILE [ARGS]
'use strict';

const { dirname, join } = require('node:path');
const { run, onSinonClock } = require('./driver/run.cjs');

// All that `vi` asks of the worker that it usually runs in.
Object.assign(globalThis, {
  __vitest_worker__: { config: { fakeTimers: {} } },
  __vitest_required__: { util: require('node:util') },
});
// The package refuses `require`, but an `import` would run the program as a microtask.
const folder = dirname(require.resolve('vitest/package.json'));
require(join(folder, 'dist/index.js')).vi.useFakeTimers();

run(onSinonClock(Reflect.get(setTimeout, 'clock')));
