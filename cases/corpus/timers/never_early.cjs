/* litmus
version = 1
title = "A timer waits for its delay"
rules = ["timer-never-early"]
source = "Node docs, timers: setTimeout()"

[[order]]
lines = ["short", "long"]
seen = ["node@20"]
*/
setTimeout(() => console.log('long'), 30);
setTimeout(() => console.log('short'), 1);
