/* litmus
version = 3
title = "A signal that the process sends itself is heard in the next poll, before an immediate"
source = "Node docs, process: signal events; libuv src/unix/signal.c, uv__signal_handler"
needs = ["node", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "promise", "signal", "immediate"] },
]
*/
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
process.on('SIGUSR2', () => console.log('signal'));
setImmediate(() => console.log('immediate'));
process.kill(process.pid, 'SIGUSR2');
console.log('returned');
probe();
