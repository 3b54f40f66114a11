const { Worker, isMainThread, parentPort } = require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.once('message', async () => console.log('terminated', await worker.terminate()));
  worker.on('exit', (code) => console.log('exit', code));
} else {
  parentPort.on('message', () => {}).postMessage('ready');
}
