/* litmus
version = 3
title = "A timeout that refreshes itself keeps firing, and keeps the process alive"
rules = ["refresh-revives"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "process-events", "refresh"]

[[order]]
lines = ["beat one", "beat two", "beat three", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const beats = ['beat one', 'beat two', 'beat three'];
const heartbeat = setTimeout(() => {
  console.log(beats.shift());
  if (beats.length > 0) heartbeat.refresh();
}, 3);
process.on('exit', () => console.log('exit'));
