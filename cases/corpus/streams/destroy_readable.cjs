/* litmus
version = 2
title = "destroy() emits error and close in one tick"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "source error", "source close", "tick", "tick after error", "promise"] },
]
*/
const { Readable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const source = new Readable({ read() {} });
watch('source', source, 'error', 'close');
source.on('error', () => process.nextTick(() => console.log('tick after error')));
source.destroy(new Error('own'));
console.log('returned');
probe();
