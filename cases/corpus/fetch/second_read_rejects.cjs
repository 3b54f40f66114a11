/* litmus
version = 2
title = "A second read of a body rejects, and the first still settles"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "fetch"]
engine = "node"
no_other_order = "No I/O is started."

[[witnessed]]
node = ["20.20.2", "22.24.0"]
complete = false
orders = [
  { lines = ["returned true", "reads settled: fulfilled rejected"] },
]

[[witnessed]]
node = ["24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned true", "reads settled: fulfilled rejected"] },
]
*/
const response = new Response('x');
const reads = [response.text(), response.text()];
console.log('returned', response.bodyUsed);
Promise.allSettled(reads).then((all) => console.log('reads settled:', all.map((one) => one.status).join(' ')));
