/* litmus
version = 2
title = "The sink gets one write at a time, and close last"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink write: 1", "sink write: 2", "first settled", "sink close", "second settled", "close settled", "writer closed"] },
]
*/
const writer = new WritableStream({
  write: (chunk) => {
    console.log('sink write:', chunk);
    return new Promise(setImmediate);
  },
  close: () => console.log('sink close'),
}).getWriter();
writer.write(1).then(() => console.log('first settled'));
writer.write(2).then(() => console.log('second settled'));
writer.close().then(() => console.log('close settled'));
writer.closed.then(() => console.log('writer closed'));
