/* litmus
version = 2
title = "A signal destroys a stream at once, and its error comes in a tick"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "abort-signal", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned true", "source error", "source close", "tick", "promise"] },
]
*/
const { PassThrough, addAbortSignal } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const controller = new AbortController();
const source = addAbortSignal(controller.signal, new PassThrough());
watch('source', source, 'error', 'close');
controller.abort();
console.log('returned', source.destroyed);
probe();
