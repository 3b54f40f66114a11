/* litmus
version = 2
title = "A transform flushes before it finishes and ends"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stream data", "flush hook", "returned", "stream end", "stream finish", "stream close"] },
]
*/
const { Transform } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const stream = new Transform({
  transform: (chunk, encoding, done) => done(null, chunk),
  flush(done) {
    console.log('flush hook');
    done();
  },
});
watch('stream', stream, 'data', 'finish', 'end', 'close');
stream.end('a');
console.log('returned');
