/* litmus
version = 3
title = "A long timer waits for a short one that was set after it"
rules = ["timer-never-early"]
source = "Node docs, timers: setTimeout()"

[[order]]
lines = ["short", "long"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('long'), 40);
setTimeout(() => console.log('short'), 1);
