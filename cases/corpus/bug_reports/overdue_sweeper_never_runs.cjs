/* litmus
version = 3
title = "An overdue unref'd timer does not run if nothing else is waiting"
rules = ["dead-loop-is-skipped", "unref-timer-lets-loop-end"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "busy-wait", "process-events", "unref"]

[[order]]
lines = ["main", "beforeExit", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', () => console.log('exit'));
setTimeout(() => console.log('sweep'), 2).unref();
for (const end = Date.now() + 12; Date.now() < end;);
console.log('main');
