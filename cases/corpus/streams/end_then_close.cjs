/* litmus
version = 2
title = "A readable ends in a tick, and closes in another"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source end", "tick", "tick after end", "source close", "promise"] },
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
watch('source', source.resume(), 'end', 'close');
setImmediate(() => {
  source.push(null);
  probe();
});
source.on('end', () => process.nextTick(() => console.log('tick after end')));
