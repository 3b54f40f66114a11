/* litmus
version = 3
title = "After process.exit(), an exit listener's promise job never runs"
rules = ["explicit-exit-is-immediate"]
source = "Node docs, process.exit()"
needs = ["node", "process-events"]

[[order]]
lines = ["exit 3"]
exit_code = 3
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', (code) => {
  console.log(`exit ${code}`);
  Promise.resolve().then(() => console.log('promise'));
});
process.exit(3);
