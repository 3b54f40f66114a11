/* litmus
version = 3
title = "The last drain starts no other pass unless it reads the clock late"
rules = ["one-timers-pass"]
source = "libuv, src/timer.c, uv__run_timers"
needs = ["node", "busy-wait"]

[[order]]
lines = ["immediate", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  Promise.resolve().then(() => {
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timer'), 1);
    for (const end = Date.now() + 5; Date.now() < end;);
  });
}, 1);
