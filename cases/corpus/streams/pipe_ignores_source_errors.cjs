/* litmus
version = 2
title = "An error of a pipe's source leaves the sink open"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source error", "source close", "immediate true"] },
]
*/
const { Readable, Writable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const source = new Readable({ read() {} });
const sink = new Writable({ write: (chunk, encoding, done) => done() });
watch('source', source, 'error', 'close');
watch('sink', source.pipe(sink), 'unpipe', 'finish', 'close');
source.destroy(new Error('own'));
setImmediate(() => console.log('immediate', sink.writable));
