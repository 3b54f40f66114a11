/* litmus
version = 3
title = "A signal sent from an immediate follows that phase, and precedes the next"
source = "libuv src/unix/core.c, uv_run"
needs = ["node", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sibling immediate", "signal", "next immediate"] },
]
*/
process.on('SIGUSR2', () => console.log('signal'));
setImmediate(() => {
  setImmediate(() => console.log('next immediate'));
  process.kill(process.pid, 'SIGUSR2');
});
setImmediate(() => console.log('sibling immediate'));
