/* litmus
version = 3
title = "Ticks and promise jobs that queue each other all run before the loop starts"
rules = ["drain-repeats"]
source = "Node docs, process.nextTick()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["tick 1", "promise 1", "tick 2", "promise 2", "tick 3", "promise 3", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
function round(n) {
  console.log(`tick ${n}`);
  Promise.resolve().then(() => {
    console.log(`promise ${n}`);
    if (n < 3) process.nextTick(round, n + 1);
  });
}

setTimeout(() => console.log('timer'), 1);
process.nextTick(round, 1);
for (const end = Date.now() + 5; Date.now() < end;);
