// A timer of 1 ms may end within the millisecond in which it was set.
const assert = require('assert');

const touch = (created) => assert.ok(Date.now() > created); // named
setTimeout(() => {
  clearTimeout(setTimeout(() => {}, 1));
  setTimeout(touch, 1, Date.now()); // named
}, 20);
