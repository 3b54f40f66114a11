/* litmus
version = 3
title = "Timers 10 ms apart fall due one by one, but on Windows may together"
rules = ["waits-end-on-a-tick"]
source = "libuv, src/win/core.c, uv__poll"
needs = ["node"]

[[order]]
lines = ["first", "immediate", "second"]
seen = ["node@20", "node@22", "node@22 on Wine"]

[[order]]
on = ["windows"]
lines = ["first", "second", "immediate"]
argued.rule = "waits-end-on-a-tick"
argued.why = "The wait for the first ends at the system's next tick, when both are due."
*/
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
}, 20);
setTimeout(() => console.log('second'), 30);
