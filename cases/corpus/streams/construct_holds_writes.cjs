/* litmus
version = 2
title = "Writes wait for the construct hook"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "construct hook", "tick", "promise", "write hook", "sink finish"] },
]
*/
const { Writable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const sink = new Writable({
  construct(done) {
    console.log('construct hook');
    setImmediate(done);
  },
  write(chunk, encoding, done) {
    console.log('write hook');
    done();
  },
});
watch('sink', sink.end('a'), 'finish');
console.log('returned');
probe();
