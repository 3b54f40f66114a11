/* litmus
version = 2
title = "close waits for a slow destroy hook"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["destroy hook", "returned", "immediate", "source close"] },
]
*/
const { Readable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const source = new Readable({
  destroy(error, done) {
    console.log('destroy hook');
    setImmediate(() => {
      console.log('immediate');
      done();
    });
  },
});
watch('source', source.destroy(), 'close');
console.log('returned');
