/* litmus
version = 2
title = "A read of a queued chunk settles in the next microtask"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["read settled", "promise 1", "promise 2", "promise 3"] },
]
*/
const hops = async (count) => {
  for (let hop = 1; hop <= count; hop++) console.log('promise', await hop);
};
const stream = new ReadableStream({ start: (controller) => controller.enqueue(1) });
stream.getReader().read().then(() => console.log('read settled'));
hops(3);
