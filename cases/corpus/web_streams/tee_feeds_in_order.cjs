/* litmus
version = 2
title = "tee() feeds its first branch before its second"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["first read", "second read"] },
]
*/
const [first, second] = new ReadableStream({ start: (controller) => controller.enqueue(1) }).tee();
second.getReader().read().then(() => console.log('second read'));
first.getReader().read().then(() => console.log('first read'));
