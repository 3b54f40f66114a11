/* litmus
version = 3
title = "The callback of a small write to stdout is a tick"
rules = ["write-callback-is-a-tick"]
source = "Node, lib/internal/streams/writable.js, onwrite"
needs = ["node"]

[[order]]
lines = ["text", "earlier tick", "written", "later tick", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('earlier tick'));
process.stdout.write('text\n', () => console.log('written'));
process.nextTick(() => console.log('later tick'));
