/* litmus
version = 2
title = "An error in a pipeline destroys the other streams before the callback"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source error", "source close", "sink error", "sink close", "pipeline callback: own"] },
]
*/
const { Readable, Writable, pipeline } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const source = new Readable({ read() {} });
const sink = new Writable({ write: (chunk, encoding, done) => done() });
watch('source', source, 'error', 'close');
watch('sink', sink, 'error', 'close');
pipeline(source, sink, (error) => console.log('pipeline callback:', error.message));
source.destroy(new Error('own'));
