/* litmus
version = 3
title = "destroy() in a data listener gives close, and no end"
source = "Node docs, stream: readable.destroy(); lib/internal/fs/streams.js"
needs = ["node", "stdin"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stdin data", "stdin close"] },
]
*/
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
watch('stdin', process.stdin, 'data', 'end', 'close');
process.stdin.on('data', () => process.stdin.destroy());
