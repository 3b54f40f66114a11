/* litmus
version = 3
title = "A signal that waits is dropped with its last listener, though another is added"
source = "lib/internal/process/signal.js, stopListeningIfSignal; libuv src/unix/signal.c, uv__signal_event"
needs = ["node", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["last signal"] },
]
*/
// A signal's listener does not keep the loop alive.
const alive = setTimeout(() => {}, 5000);
const listener = () => console.log('dropped signal');
process.on('SIGUSR2', listener);
process.on('SIGHUP', () => {
  console.log('last signal');
  clearTimeout(alive);
});
process.kill(process.pid, 'SIGUSR2');
process.off('SIGUSR2', listener).on('SIGUSR2', listener);
process.kill(process.pid, 'SIGHUP');
