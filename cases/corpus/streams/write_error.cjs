/* litmus
version = 2
title = "A failed write calls back, then emits error and close"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["write callback", "tick", "sink error", "sink close", "promise"] },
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
const sink = new Writable({ write: (chunk, encoding, done) => done(new Error('own')) });
watch('sink', sink, 'error', 'finish', 'close');
sink.write('a', () => console.log('write callback'));
probe();
