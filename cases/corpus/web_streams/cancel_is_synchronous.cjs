/* litmus
version = 2
title = "cancel() calls the source at once, and settles after the waiting read"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["source cancel", "returned", "read settled", "cancel settled"] },
]
*/
const reader = new ReadableStream({ cancel: () => console.log('source cancel') }).getReader();
reader.read().then(() => console.log('read settled'));
reader.cancel().then(() => console.log('cancel settled'));
console.log('returned');
