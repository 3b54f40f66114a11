/* litmus
version = 2
title = "A write after end() fails in a tick, and the stream never finishes"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "write callback: ERR_STREAM_WRITE_AFTER_END", "sink error", "sink close"] },
]
*/
const { Writable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done) });
watch('sink', sink.end('a'), 'error', 'finish', 'close');
sink.write('b', (error) => console.log('write callback:', error.code));
console.log('returned');
