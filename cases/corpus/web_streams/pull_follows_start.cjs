/* litmus
version = 2
title = "start runs at once, and pull in a later microtask"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source start", "returned", "tick", "source pull", "promise", "immediate"] },
]
*/
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
new ReadableStream({ start: () => console.log('source start'), pull: () => console.log('source pull') });
console.log('returned');
probe();
setImmediate(() => console.log('immediate'));
