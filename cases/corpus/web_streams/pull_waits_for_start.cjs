/* litmus
version = 2
title = "pull waits for the promise of start"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["start settled", "source pull"] },
]
*/
new ReadableStream({
  start: () => new Promise(setImmediate).then(() => console.log('start settled')),
  pull: () => console.log('source pull'),
});
