/* litmus
version = 3
title = "Signals that wait for one poll are neither merged nor sorted"
source = "libuv src/unix/signal.c, uv__signal_handler"
needs = ["node", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["signal: SIGUSR2", "signal: SIGUSR2", "signal: SIGHUP", "signal: SIGUSR2", "last signal"] },
]
*/
// A signal's listener does not keep the loop alive.
const alive = setTimeout(() => {}, 5000);
for (const name of ['SIGUSR2', 'SIGHUP']) process.on(name, () => console.log('signal:', name));
process.on('SIGTERM', () => {
  console.log('last signal');
  clearTimeout(alive);
});
for (const name of ['SIGUSR2', 'SIGUSR2', 'SIGHUP', 'SIGUSR2', 'SIGTERM']) process.kill(process.pid, name);
