/* litmus
version = 2
title = "A pipe pauses for a slow sink, and unpipes after finish"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink pipe", "source pause", "sink drain", "source pause", "source end", "source close", "sink finish", "sink unpipe", "sink close"] },
]

[[witnessed]]
node = ["26.15.1"]
complete = true
orders = [
  { lines = ["sink pipe", "source pause", "sink drain", "source pause", "sink drain", "source end", "sink finish", "sink unpipe", "sink close", "source close"] },
]
*/
const { Readable, Writable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done) });
const source = Readable.from(['a', 'b'], { objectMode: false });
watch('source', source, 'pause', 'end', 'close');
watch('sink', sink, 'pipe', 'drain', 'finish', 'unpipe', 'close');
source.pipe(sink);
