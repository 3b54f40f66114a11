/* litmus
version = 2
title = "A push to a flowing, empty stream emits data at once"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source data", "returned"] },
]
*/
const { Readable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const source = new Readable({ read() {} });
watch('source', source, 'data');
setImmediate(() => {
  source.push('a');
  console.log('returned');
});
