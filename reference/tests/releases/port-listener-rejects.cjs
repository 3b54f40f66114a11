const { MessageChannel } = require('worker_threads');
process.on('unhandledRejection', () => console.log('unhandledRejection'));
process.on('uncaughtException', () => console.log('uncaughtException'));
const { port1, port2 } = new MessageChannel();
port2.on('message', async () => {
  throw new Error('rejected');
});
port1.postMessage('message');
port1.close();
