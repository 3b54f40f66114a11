/* litmus
version = 3
title = "A signal sent from a signal's listener waits for the next turn"
source = "libuv src/unix/signal.c, uv__signal_event; src/unix/linux.c, uv__io_poll"
needs = ["node", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["first signal", "immediate", "second signal"] },
]
*/
// A signal's listener does not keep the loop alive.
const alive = setTimeout(() => {}, 5000);
process.on('SIGUSR2', () => {
  console.log('first signal');
  process.kill(process.pid, 'SIGHUP');
  setImmediate(() => console.log('immediate'));
});
process.on('SIGHUP', () => {
  console.log('second signal');
  clearTimeout(alive);
});
process.kill(process.pid, 'SIGUSR2');
