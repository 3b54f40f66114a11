/* litmus
version = 2
title = "pipeTo() writes, closes and settles with no turn of the loop"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "sink write", "sink close", "pipe settled", "immediate"] },
]
*/
setImmediate(() => console.log('immediate'));
const source = new ReadableStream({
  start(controller) {
    controller.enqueue(1);
    controller.close();
  },
});
source.pipeTo(new WritableStream({ write: () => console.log('sink write'), close: () => console.log('sink close') })).then(() => console.log('pipe settled'));
console.log('returned');
