/* litmus
version = 2
title = "A write that completes at once calls back in a tick"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "sink written", "tick", "promise"] },
]
*/
const { Writable } = require('node:stream');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const sink = new Writable({ write: (chunk, encoding, done) => done() });
sink.write('a', () => console.log('sink written'));
console.log('returned');
probe();
