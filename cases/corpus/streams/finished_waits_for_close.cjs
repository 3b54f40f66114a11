/* litmus
version = 2
title = "finished() waits for close, not for finish"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink finish", "finished callback", "sink close"] },
]
*/
const { Writable, finished } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const sink = new Writable({ write: (chunk, encoding, done) => done() });
finished(sink, () => console.log('finished callback'));
watch('sink', sink.end(), 'finish', 'close');
