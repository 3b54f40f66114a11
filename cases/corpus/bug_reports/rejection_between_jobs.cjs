/* litmus
version = 3
title = "An async immediate's failure is reported before the next immediate"
rules = ["rejection-precedes-next-callback"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "process-events"]

[[order]]
on = ["node@12.."]
lines = ["job one", "unhandled failure", "job two", "retry"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["job one", "job two", "unhandled failure", "retry"]
seen = ["node@10"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
setImmediate(async () => {
  console.log('job one');
  setTimeout(() => console.log('retry'), 1);
  throw 'failure';
});
setImmediate(() => console.log('job two'));
