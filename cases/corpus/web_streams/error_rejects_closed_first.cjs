/* litmus
version = 2
title = "An error rejects closed, then the waiting reads"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "closed rejected", "read rejected"] },
]
*/
let controller;
const reader = new ReadableStream({ start: (own) => void (controller = own) }).getReader();
reader.read().catch(() => console.log('read rejected'));
reader.closed.catch(() => console.log('closed rejected'));
controller.error(new Error('own'));
console.log('returned');
