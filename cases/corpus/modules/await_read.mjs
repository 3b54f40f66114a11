/* litmus
version = 3
title = "After an awaited read, the module is in the poll phase"
rules = ["check-follows-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "await", "busy-wait", "esm", "node-prefix", "top-level-await"]

[[order]]
lines = ["immediate", "timer"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

await readFile(fileURLToPath(import.meta.url));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 5; Date.now() < end;);
