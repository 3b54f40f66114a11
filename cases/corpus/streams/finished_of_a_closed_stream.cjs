/* litmus
version = 2
title = "finished() on a closed stream calls back in a tick"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "finished callback: ERR_STREAM_PREMATURE_CLOSE", "tick", "promise"] },
]
*/
const { Writable, finished } = require('node:stream');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const sink = new Writable({ write: (chunk, encoding, done) => done() });
sink.destroy();
setImmediate(() => {
  finished(sink, (error) => console.log('finished callback:', error.code));
  console.log('returned');
  probe();
});
