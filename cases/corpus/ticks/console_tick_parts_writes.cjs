/* litmus
version = 3
title = "console.log queues a tick of its own, after which writes no longer share one"
rules = ["write-callback-is-a-tick"]
source = "Node, lib/internal/streams/writable.js, afterWriteTick"
needs = ["node"]

[[order]]
lines = ["log", "first", "second", "written", "tick", "written"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const written = () => console.log('written');
console.log('log');
process.nextTick(() => process.stdout.write('second\n', written));
process.stdout.write('first\n', written);
process.nextTick(() => console.log('tick'));
