/* litmus
version = 3
title = "The async setInterval yields once for each beat"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "await", "timers-promises"]

[[order]]
lines = ["beat 1", "immediate", "beat 2", "done"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setInterval: beats } = require('timers/promises');

(async () => {
  let count = 0;
  for await (const word of beats(10, 'beat')) {
    console.log(`${word} ${++count}`);
    if (count === 2) break;
    setImmediate(() => console.log('immediate'));
  }
  console.log('done');
})();
