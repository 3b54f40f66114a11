/* litmus
version = 2
title = "The spawn event is a tick"
needs = ["node", "children", "unix"]
engine = "node"
no_other_order = "Both lines come from the first drain."

[[witnessed]]
node = ["20.20.2", "24.16.0"]
complete = false
orders = [
  { lines = ["child spawn", "promise"] },
]
*/
require('node:child_process').spawn('true').on('spawn', () => console.log('child spawn'));
Promise.resolve().then(() => console.log('promise'));
