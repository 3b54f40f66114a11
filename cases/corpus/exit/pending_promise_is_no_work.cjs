/* litmus
version = 3
title = "A promise that never settles does not keep the process alive"
rules = ["dead-loop-is-skipped"]
source = "libuv, src/unix/core.c, uv_run"
needs = ["node", "process-events"]

[[order]]
lines = ["exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
new Promise(() => {}).then(() => console.log('settled'));
