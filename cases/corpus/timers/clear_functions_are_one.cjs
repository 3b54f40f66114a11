/* litmus
version = 3
title = "clearTimeout clears an interval, and clearInterval a timeout"
rules = ["timer-clear"]
source = "Node docs, timers: clearTimeout()"

[[order]]
lines = ["kept"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
clearTimeout(setInterval(() => console.log('interval'), 1));
clearInterval(setTimeout(() => console.log('timeout'), 1));
setTimeout(() => console.log('kept'), 5);
