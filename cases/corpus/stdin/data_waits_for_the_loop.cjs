/* litmus
version = 3
title = "A file on standard input is read by the pool, and ends without closing"
source = "lib/internal/bootstrap/switches/is_main_thread.js, getStdin"
needs = ["node", "stdin"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "stdin resume", "tick", "promise", "stdin data", "stdin end"] },
]
*/
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
watch('stdin', process.stdin, 'resume', 'data', 'end', 'close');
console.log('returned');
probe();
