/* litmus
version = 2
title = "pause() holds back both data and end"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source pause", "immediate", "source data", "source end"] },
]
*/
const { Readable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const source = new Readable({ read() {} });
source.push('a');
source.push(null);
watch('source', source, 'pause', 'data', 'end');
source.pause();
setImmediate(() => {
  console.log('immediate');
  source.resume();
});
