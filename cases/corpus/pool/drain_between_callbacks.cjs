/* litmus
version = 3
title = "Ticks and promise jobs run between two callbacks of one poll"
rules = ["pool-drain-between"]
source = "Node, src/api/callback.cc, InternalCallbackScope::Close"
needs = ["node", "busy-wait", "fs"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["first", "tick", "promise", "second"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
fs.stat(__filename, () => console.log('second'));
for (const end = Date.now() + 20; Date.now() < end;);
