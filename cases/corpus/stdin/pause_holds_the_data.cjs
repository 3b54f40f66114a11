/* litmus
version = 3
title = "Nothing comes from a paused input until resume()"
source = "Node docs, stream: readable.pause(); process.stdin"
needs = ["node", "stdin"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stdin pause", "immediate", "stdin data", "stdin end"] },
]
*/
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
watch('stdin', process.stdin, 'pause', 'data', 'end');
process.stdin.pause();
setImmediate(() => {
  console.log('immediate');
  process.stdin.resume();
});
