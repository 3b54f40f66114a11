const { Worker, isMainThread, workerData } = require('node:worker_threads');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  new Worker(__filename, { workerData: port2, transferList: [port2] });
  port1.on('message', (text) => console.log(text)).on('close', () => console.log('close'));
} else {
  workerData.postMessage('hello');
  workerData.close();
}
