/* litmus
version = 3
title = "A delay in a string joins the list of its number"
rules = ["timer-list-in-order"]
source = "Node, lib/internal/timers.js, insert"

[[order]]
lines = ["short", "number", "string", "number again"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('number'), 25);
setTimeout(() => console.log('string'), '25');
setTimeout(() => console.log('number again'), 25);
setTimeout(() => console.log('short'), 1);
