// The clocks that a program can read. All are views of `host.clock()`.

const { unmodelled, unmodelledObject } = require('../host/unmodelled.js');

let epoch = host.setting.epoch;
host.onReset(() => (epoch = host.setting.epoch));

/** @param {string} call */
const wallClock = (call) => epoch + Math.floor(host.clock(call));

/** @type {any} */
let replacement;

/**
 * A `Date` that takes the present from our clock.
 * @param {DateConstructor} NativeDate
 */
function dateOver(NativeDate) {
  if (replacement) return replacement;
  replacement = function Date(/** @type {unknown[]} */ ...args) {
    if (!new.target) return new NativeDate(wallClock('Date()')).toString();
    return Reflect.construct(
      NativeDate,
      args.length > 0 ? args : [wallClock('new Date()')],
      new.target,
    );
  };
  replacement.prototype = NativeDate.prototype;
  replacement.now = () => wallClock('Date.now()');
  replacement.parse = NativeDate.parse;
  replacement.UTC = NativeDate.UTC;
  Object.defineProperty(NativeDate.prototype, 'constructor', { value: replacement });
  return replacement;
}

/** The machine's uptime at the start, which differs from run to run. */
const uptimeSeconds = () => 1000 + 77 * host.twin();

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  const nanoseconds = Math.round(host.clock('process.hrtime()') * 1e6) - since[1];
  const seconds = Math.floor(nanoseconds / 1e9);
  return [uptimeSeconds() + seconds - since[0], nanoseconds - seconds * 1e9];
}

hrtime.bigint = () =>
  BigInt(uptimeSeconds()) * 1_000_000_000n +
  BigInt(Math.round(host.clock('process.hrtime.bigint()') * 1e6));

const performance = unmodelled(
  {
    now: () => host.clock('performance.now()'),
    get timeOrigin() {
      host.twin();
      return epoch;
    },
  },
  'performance',
  ['eventLoopUtilization', 'timerify', 'toJSON'],
);
Reflect.set(performance, 'nodeTiming', unmodelledObject('performance.nodeTiming', {}));
const USER_TIMING =
  'clearMarks clearMeasures getEntries getEntriesByName getEntriesByType mark measure';
for (const name of USER_TIMING.split(' ')) {
  Reflect.set(performance, name, (/** @type {unknown[]} */ ...args) =>
    require('./user-timing.js').methods[name](...args),
  );
}

module.exports = { dateOver, hrtime, performance };
