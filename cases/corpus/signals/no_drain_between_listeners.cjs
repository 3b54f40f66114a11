/* litmus
version = 3
title = "The listeners of one signal run with no drain between them"
source = "lib/internal/process/signal.js, startListeningIfSignal"
needs = ["node", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["first listener", "second listener", "tick", "promise"] },
]
*/
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
// A signal's listener does not keep the loop alive.
const alive = setTimeout(() => {}, 5000);
process.on('SIGUSR2', () => {
  console.log('first listener');
  probe();
});
process.on('SIGUSR2', () => {
  console.log('second listener');
  clearTimeout(alive);
});
process.kill(process.pid, 'SIGUSR2');
