/* litmus
version = 2
title = "A duplex closes only once both sides are done"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stream finish", "immediate", "stream end", "stream close"] },
]
*/
const { Duplex } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const stream = new Duplex({ read() {}, write: (chunk, encoding, done) => done() });
watch('stream', stream.resume().end(), 'finish', 'end', 'close');
setImmediate(() => {
  console.log('immediate');
  stream.push(null);
});
