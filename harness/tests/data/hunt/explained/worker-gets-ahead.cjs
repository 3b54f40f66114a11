// Node hands over all the messages that are there before it runs anything else.
const assert = require('assert');
const { Worker } = require('worker_threads');

const steps = `const { parentPort } = require('worker_threads');
  parentPort.postMessage('ready');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  parentPort.postMessage('done');`;
let isSetUp = false;
const worker = new Worker(steps, { eval: true });
worker.on('message', (word) => {
  if (word === 'ready') setImmediate(() => (isSetUp = true)); // named
  else assert.ok(isSetUp); // named
});
