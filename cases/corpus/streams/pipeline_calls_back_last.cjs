/* litmus
version = 2
title = "pipeline calls back after its sink has finished"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source end", "sink finish", "sink close", "source close", "pipeline callback", "immediate"] },
]
*/
const { Readable, Writable, pipeline } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const sink = new Writable({ write: (chunk, encoding, done) => done() });
const source = Readable.from(['a']);
watch('source', source, 'end', 'close');
watch('sink', sink, 'finish', 'close');
pipeline(source, sink, () => console.log('pipeline callback'));
setImmediate(() => console.log('immediate'));
