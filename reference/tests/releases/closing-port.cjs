const { port1, port2 } = new (require('worker_threads').MessageChannel)();
port2.on('message', (text) => console.log(text));
port1.postMessage('before');
port1.close();
port1.postMessage('after');
