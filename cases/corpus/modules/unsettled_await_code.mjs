/* litmus
version = 3
title = "From Node 22, exit listeners are told of the 13"
rules = ["unsettled-await-fails"]
source = "Node docs, process: exit codes"
needs = ["node", "await", "esm", "process-events", "top-level-await"]

[[order]]
on = ["node@22.."]
lines = ["exit 13"]
exit_code = 13
seen = ["node@22", "node@24", "node@26"]

[[order]]
on = ["node@..20"]
lines = ["exit 0"]
exit_code = 13
seen = ["node@18", "node@20"]
*/
process.on('exit', (code) => console.log(`exit ${code}`));
await new Promise(() => {});
