/* litmus
version = 3
title = "readline closes inside the end event of its input"
source = "Node docs, readline: event 'close'; lib/internal/readline/interface.js, onend"
needs = ["node", "stdin"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stdin end", "readline close", "tick", "promise"] },
]
*/
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
watch('stdin', process.stdin.on('end', probe), 'end');
watch('readline', require('node:readline').createInterface({ input: process.stdin }), 'close');
