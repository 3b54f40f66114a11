/* litmus
version = 3
title = "A loop over standard input is left after its end event"
source = "Node docs, stream: readable[Symbol.asyncIterator](); lib/internal/streams/readable.js, createAsyncIterator"
needs = ["node", "stdin"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["chunk true", "stdin end", "loop left"] },
]
*/
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
watch('stdin', process.stdin, 'end');
(async () => {
  for await (const chunk of process.stdin) console.log('chunk', chunk.length > 0);
  console.log('loop left');
})();
