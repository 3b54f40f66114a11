// A timer of 1 ms may end within the millisecond in which it was set.
const assert = require('assert');

const touch = (created) => assert.ok(Date.now() > created); // named
const create = () => {
  clearTimeout(setTimeout(() => {}, 1));
  setTimeout(touch, 1, Date.now()); // named
};
// With the timers' code warm, and in an immediate, it seldom fails by itself.
setTimeout(() => setImmediate(() => setTimeout(() => setImmediate(create), 5)), 5);
