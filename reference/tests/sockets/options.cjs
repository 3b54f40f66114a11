const net = require('net');

function connected(onAccept, options, then) {
  const server = net.createServer((socket) => {
    server.close();
    onAccept(socket.on('error', () => {}).resume());
  });
  server.listen('options.sock', () => then(net.connect({ path: 'options.sock', ...options })));
}

// A read that fills the buffer is followed by another, unless the callback says no.
function ownBuffer() {
  function callback(count, buffer) {
    const text = buffer.toString('latin1', 0, count);
    console.log('read', text);
    setImmediate(() => {
      console.log('immediate after', text);
      this.resume();
    });
    return text !== 'def';
  }
  const onread = { buffer: Buffer.alloc(3), callback };
  connected((socket) => socket.end('abcdefg'), { onread }, (client) => {
    client.on('data', () => console.log('data'));
    client.on('end', () => console.log('end'));
    client.on('close', abortedLater);
  });
}

// No listener hears this error, and yet it is not thrown.
function abortedLater() {
  const controller = new AbortController();
  connected(() => {}, { signal: controller.signal }, (client) => {
    client.on('connect', () => {
      controller.abort('enough');
      console.log('destroyed', client.destroyed, client.errored.name, client.errored.cause);
    });
    client.on('close', (hadError) => {
      console.log('close', hadError);
      abortedBefore();
    });
  });
}

function abortedBefore() {
  const socket = new net.Socket({ signal: AbortSignal.abort() });
  socket.on('error', (error) => console.log(error.code));
  socket.on('close', () => console.log('close'));
  process.nextTick(() => console.log('tick'));
}

ownBuffer();
