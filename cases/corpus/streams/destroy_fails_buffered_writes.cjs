/* litmus
version = 2
title = "destroy() fails buffered writes and the end before it closes"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["write callback: ERR_STREAM_DESTROYED", "end callback: ERR_STREAM_DESTROYED", "sink close", "tick", "promise"] },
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
sink.cork();
sink.write('a', (error) => console.log('write callback:', error.code));
watch('sink', sink.destroy(), 'finish', 'close');
sink.end((error) => console.log('end callback:', error.code));
probe();
