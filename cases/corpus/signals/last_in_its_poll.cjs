/* litmus
version = 3
title = "A signal is heard after all else that its poll sees, though it was sent first"
source = "libuv src/unix/linux.c, uv__io_poll"
needs = ["node", "message-channel", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["port message", "signal"] },
]
*/
const { MessageChannel } = require('node:worker_threads');
// A signal's listener does not keep the loop alive.
const alive = setTimeout(() => {}, 5000);
const { port1, port2 } = new MessageChannel();
port2.on('message', () => {
  console.log('port message');
  port2.close();
});
process.on('SIGUSR2', () => {
  console.log('signal');
  clearTimeout(alive);
});
process.kill(process.pid, 'SIGUSR2');
port1.postMessage(1);
