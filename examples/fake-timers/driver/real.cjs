// Node's own functions, taken before a library replaces them.
'use strict';

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  queueMicrotask,
  nextTick: process.nextTick,
  now: performance.now.bind(performance),
};
