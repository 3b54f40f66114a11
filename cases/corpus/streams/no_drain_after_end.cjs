/* litmus
version = 2
title = "A stream that has been ended emits no drain"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink finish"] },
]
*/
const { Writable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done) });
watch('sink', sink, 'drain', 'finish');
sink.write('a');
sink.end();
