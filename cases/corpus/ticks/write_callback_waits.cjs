/* litmus
version = 3
title = "A write returns before its callback runs"
rules = ["write-callback-is-a-tick"]
source = "Node, lib/internal/streams/writable.js, onwrite"
needs = ["node"]

[[order]]
lines = ["text", "returned", "written"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.stdout.write('text\n', () => console.log('written'));
console.log('returned');
