/* litmus
version = 2
title = "Waiting reads settle in order, and closed between the chunk and the end"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["first read", "reader closed", "second read"] },
]
*/
let controller;
const reader = new ReadableStream({ start: (own) => void (controller = own) }).getReader();
reader.read().then(() => console.log('first read'));
reader.read().then(() => console.log('second read'));
reader.closed.then(() => console.log('reader closed'));
controller.enqueue(1);
controller.close();
