/* litmus
version = 2
title = "fetch with an aborted signal rejects before the next immediate"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "abort-signal", "fetch"]
engine = "node"
no_other_order = "No I/O is started, so all but the immediate come from the first drain."

[[witnessed]]
node = ["20.20.2", "22.24.0"]
complete = false
orders = [
  { lines = ["returned", "tick", "fetch rejected: AbortError", "immediate"] },
]

[[witnessed]]
node = ["24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "fetch rejected: AbortError", "immediate"] },
]
*/
setImmediate(() => console.log('immediate'));
fetch('data:,x', { signal: AbortSignal.abort() }).catch((error) => console.log('fetch rejected:', error.name));
console.log('returned');
process.nextTick(() => console.log('tick'));
