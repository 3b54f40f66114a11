/* litmus
version = 2
title = "ready settles after the write that filled the queue"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["write settled", "writer ready"] },
]
*/
const writer = new WritableStream({ write: () => new Promise(setImmediate) }).getWriter();
writer.write(1).then(() => console.log('write settled'));
writer.ready.then(() => console.log('writer ready'));
