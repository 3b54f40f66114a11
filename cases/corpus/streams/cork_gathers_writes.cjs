/* litmus
version = 2
title = "uncork() hands the corked writes to writev at once"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["writev hook: 2", "returned", "first written", "second written", "tick", "promise"] },
]
*/
const { Writable } = require('node:stream');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const sink = new Writable({
  writev(chunks, done) {
    console.log('writev hook:', chunks.length);
    done();
  },
});
sink.cork();
sink.write('a', () => console.log('first written'));
sink.write('b', () => console.log('second written'));
sink.uncork();
console.log('returned');
probe();
