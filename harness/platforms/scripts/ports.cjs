const [older, newer] = [new MessageChannel(), new MessageChannel()];
older.port2.once('message', () => console.log('older'));
newer.port2.once('message', () => console.log('newer'));
newer.port1.postMessage(0);
older.port1.postMessage(0);
