// The `timers` module. Fake timers replace its members, so built-ins use `loop/timers.js` itself.

const own = require('../loop/timers.js');

const promises = () => require('../loop/timers-promises.js');
const custom = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(own.setTimeout, custom, { get: () => promises().setTimeout });
Object.defineProperty(own.setImmediate, custom, { get: () => promises().setImmediate });

const timers = {
  setTimeout: own.setTimeout,
  clearTimeout: own.clearTimeout,
  setInterval: own.setInterval,
  clearInterval: (/** @type {unknown} */ timer) => own.clearTimeout(timer),
  setImmediate: own.setImmediate,
  clearImmediate: own.clearImmediate,
};
Object.defineProperty(timers, 'promises', { configurable: true, get: promises });

module.exports = timers;
