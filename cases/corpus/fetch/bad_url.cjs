/* litmus
version = 2
title = "fetch of a bad URL rejects, and does not throw"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "fetch"]
engine = "node"
no_other_order = "No I/O is started, so all but the immediate come from the first drain."

[[witnessed]]
node = ["20.20.2", "22.24.0"]
complete = false
orders = [
  { lines = ["returned", "fetch rejected: TypeError", "immediate"] },
]

[[witnessed]]
node = ["24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "fetch rejected: TypeError", "immediate"] },
]
*/
setImmediate(() => console.log('immediate'));
fetch('no url').catch((error) => console.log('fetch rejected:', error.name));
console.log('returned');
