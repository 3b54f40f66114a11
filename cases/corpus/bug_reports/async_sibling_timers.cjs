/* litmus
version = 3
title = "Each async timer callback resumes before the next timer"
rules = ["timer-drain-between"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "await", "busy-wait"]

[[order]]
lines = ["red timer", "red tick", "red resumed", "blue timer", "blue tick", "blue resumed"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
for (const colour of ['red', 'blue']) {
  setTimeout(async () => {
    console.log(`${colour} timer`);
    process.nextTick(() => console.log(`${colour} tick`));
    await undefined;
    console.log(`${colour} resumed`);
  }, 5);
}
for (const end = Date.now() + 10; Date.now() < end;);
