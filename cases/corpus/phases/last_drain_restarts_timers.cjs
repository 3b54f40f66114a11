/* litmus
version = 3
title = "Until libuv 1.48, the drain after the last timer can start another pass"
rules = ["one-timers-pass"]
source = "libuv, src/timer.c, uv__run_timers"
needs = ["node", "busy-wait"]

[[order]]
on = ["libuv@..1.47"]
lines = ["timer", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20"]

[[order]]
on = ["libuv@1.48.."]
lines = ["immediate", "timer"]
seen = ["node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  Promise.resolve().then(() => {
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timer'), 1);
    for (const end = Date.now() + 5; Date.now() < end;);
    setTimeout(() => {}, 1); // Reads the clock, so libuv sees that the timer is due.
  });
}, 1);
