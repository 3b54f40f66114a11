/* litmus
version = 2
title = "A writable emits prefinish, calls back, finishes and closes"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink prefinish", "returned", "end callback", "sink finish", "tick", "sink close", "promise"] },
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
const sink = new Writable({ write: (chunk, encoding, done) => done() });
watch('sink', sink, 'prefinish', 'finish', 'close');
sink.end('a', () => console.log('end callback'));
console.log('returned');
probe();
