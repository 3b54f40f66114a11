/* litmus
version = 2
title = "A transform waits until its output is wanted"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["immediate", "transform", "read settled", "write settled"] },
]
*/
const { readable, writable } = new TransformStream({
  transform(chunk, controller) {
    console.log('transform');
    controller.enqueue(chunk);
  },
});
writable.getWriter().write(1).then(() => console.log('write settled'));
setImmediate(() => {
  console.log('immediate');
  readable.getReader().read().then(() => console.log('read settled'));
});
