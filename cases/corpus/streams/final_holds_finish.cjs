/* litmus
version = 2
title = "finish waits for the final hook"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["final hook", "returned", "sink prefinish", "sink finish", "immediate"] },
]
*/
const { Writable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const sink = new Writable({
  final(done) {
    console.log('final hook');
    setImmediate(done);
  },
});
watch('sink', sink.end(), 'prefinish', 'finish');
console.log('returned');
setImmediate(() => console.log('immediate'));
