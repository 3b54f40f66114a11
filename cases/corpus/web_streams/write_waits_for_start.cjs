/* litmus
version = 2
title = "A write reaches the sink only after start has settled"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink start", "returned", "tick", "sink write", "write settled"] },
]
*/
const writer = new WritableStream({ start: () => console.log('sink start'), write: () => console.log('sink write') }).getWriter();
writer.write(1).then(() => console.log('write settled'));
console.log('returned');
process.nextTick(() => console.log('tick'));
