/* litmus
version = 3
title = "From Node 12, writes in a row with one callback share a tick"
rules = ["write-callback-is-a-tick"]
source = "Node, lib/internal/streams/writable.js, onwrite"
needs = ["node"]

[[order]]
on = ["node@12.."]
lines = ["one", "two", "written", "written", "tick"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["one", "two", "written", "tick", "written"]
seen = ["node@10"]
*/
const written = () => console.log('written');
process.stdout.write('one\n', written);
process.nextTick(() => console.log('tick'));
process.stdout.write('two\n', written);
