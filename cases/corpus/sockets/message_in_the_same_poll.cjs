/* litmus
version = 3
title = "A message that a socket's callback posts waits for the next poll, unless V8 has woken this one"
rules = ["engine-tasks-wake-poll"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "message-channel", "sockets"]
stall_ms = 10

[[order]]
lines = ["immediate", "message"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["linux"]
lines = ["message", "immediate"]
argued.rule = "engine-tasks-wake-poll"
argued.why = "Garbage made after the write has V8 post a task, which puts the wake-up behind the socket."
*/
const net = require('net');
const { MessageChannel } = require('worker_threads');

const server = net.createServer((peer) => {
  server.close();
  peer.on('data', () => {
    const { port1, port2 } = new MessageChannel();
    port2.once('message', () => console.log('message'));
    port1.postMessage('hello');
    setImmediate(() => console.log('immediate'));
  });
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end('a'));
