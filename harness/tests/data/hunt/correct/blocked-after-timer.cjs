// A wait with no time-out takes its time too.
const assert = require('assert');
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');

if (isMainThread) {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(__filename, { workerData: cell });
  const ask = () => {
    const began = Date.now();
    worker.postMessage('ask');
    Atomics.wait(cell, 0, 0);
    assert.ok(Date.now() - began >= 50);
  };
  worker.once('message', () => setTimeout(ask, 20));
} else {
  const answer = () => {
    Atomics.store(workerData, 0, 1);
    Atomics.notify(workerData, 0);
  };
  parentPort.once('message', () => setTimeout(answer, 60));
  parentPort.postMessage('ready');
}
