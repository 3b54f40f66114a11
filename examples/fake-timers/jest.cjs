// Runs a program on jest.useFakeTimers(), with its defaults: node jest.cjs FILE [ARGS]
'use strict';

const { ModernFakeTimers } = require('@jest/fake-timers');
const { run, onSinonClock } = require('./driver/run.cjs');

const FAKED = [
  'setTimeout',
  'clearTimeout',
  'setInterval',
  'clearInterval',
  'setImmediate',
  'clearImmediate',
  'queueMicrotask',
  'Date',
  'performance',
];

// Jest fakes a test's own globals and its copy of `process`, so Node's modules keep the real ones.
const own = { nextTick: process.nextTick, hrtime: process.hrtime };
const sandbox = Object.fromEntries(FAKED.map((name) => [name, Reflect.get(globalThis, name)]));
const jest = new ModernFakeTimers({
  global: /** @type {any} */ (Object.assign(sandbox, { process: own, Promise })),
  config: /** @type {any} */ ({}),
});
jest.useFakeTimers();

for (const name of FAKED) Reflect.set(globalThis, name, sandbox[name]);
const holderOf = (real, key) => (Object.hasOwn(own, key) ? own : real);
globalThis.process = new Proxy(process, {
  get: (real, key) => Reflect.get(holderOf(real, key), key),
  set: (real, key, value) => Reflect.set(holderOf(real, key), key, value),
  defineProperty: (real, key, how) => Reflect.defineProperty(holderOf(real, key), key, how),
});

run({ ...onSinonClock(sandbox.setTimeout.clock), runTicks: () => jest.runAllTicks() });
