// The timer is overdue when the sleep ends, so it cannot be early.
const assert = require('assert');

const began = Date.now();
setTimeout(() => assert.ok(Date.now() - began >= 40), 10);
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
