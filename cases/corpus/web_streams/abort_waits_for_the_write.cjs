/* litmus
version = 2
title = "abort() reaches the sink after the write that is under way"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink abort", "write settled", "write rejected", "abort settled"] },
]
*/
const writer = new WritableStream({
  write: () => new Promise((done) => setImmediate(() => {
    writer.abort().then(() => console.log('abort settled'));
    setImmediate(done);
  })),
  abort: () => console.log('sink abort'),
}).getWriter();
writer.write(1).then(() => console.log('write settled'));
writer.write(2).catch(() => console.log('write rejected'));
