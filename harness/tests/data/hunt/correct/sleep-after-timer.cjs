// The timer may be early, but a sleep in its callback takes its whole time.
setTimeout(() => {
  const began = Date.now();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  require('assert').ok(Date.now() - began >= 40);
}, 20);
