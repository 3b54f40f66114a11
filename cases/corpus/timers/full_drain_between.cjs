/* litmus
version = 3
title = "The drain between two timers runs until both queues are empty"
rules = ["timer-drain-between", "drain-repeats"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "busy-wait"]

[[order]]
on = ["node@12.."]
lines = ["first", "promise", "tick", "second"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "promise", "tick"]
seen = ["node@10"]
*/
setTimeout(() => {
  console.log('first');
  Promise.resolve().then(() => {
    console.log('promise');
    process.nextTick(() => console.log('tick'));
  });
}, 1);
setTimeout(() => console.log('second'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
