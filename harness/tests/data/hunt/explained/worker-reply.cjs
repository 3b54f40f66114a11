const { test, before, after } = require('node:test');
const assert = require('node:assert');
const { Worker } = require('node:worker_threads');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
test('the worker answers', async () => {
  const answers = [];
  const worker = new Worker('require("worker_threads").parentPort.postMessage(1)', { eval: true }); // named
  worker.on('message', (answer) => answers.push(answer));
  await sleep(700);
  assert.deepEqual(answers, [1]); // named
});
