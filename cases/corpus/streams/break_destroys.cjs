/* litmus
version = 2
title = "Leaving a for await loop destroys the stream"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["chunk a", "loop left true", "source close"] },
]
*/
const { Readable } = require('node:stream');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const source = new Readable({ read() {} });
watch('source', source, 'end', 'close');
source.push('a');
(async () => {
  for await (const chunk of source) {
    console.log('chunk', String(chunk));
    break;
  }
  console.log('loop left', source.destroyed);
})();
