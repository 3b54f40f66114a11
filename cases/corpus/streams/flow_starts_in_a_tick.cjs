/* litmus
version = 2
title = "A data listener starts the flow in a tick"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "source resume", "source data", "tick", "promise"] },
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
source.push('a');
watch('source', source, 'resume', 'data');
console.log('returned');
probe();
