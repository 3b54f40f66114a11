/* litmus
version = 3
title = "Ticks and promise jobs run between two signals of one poll"
source = "src/signal_wrap.cc, SignalWrap::Start; libuv src/unix/signal.c, uv__signal_event"
needs = ["node", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["first signal", "tick", "promise", "second signal"] },
]
*/
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
// A signal's listener does not keep the loop alive.
const alive = setTimeout(() => {}, 5000);
process.on('SIGUSR2', () => {
  console.log('first signal');
  probe();
});
process.on('SIGHUP', () => {
  console.log('second signal');
  clearTimeout(alive);
});
process.kill(process.pid, 'SIGUSR2');
process.kill(process.pid, 'SIGHUP');
