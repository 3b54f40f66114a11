/* litmus
version = 3
title = "The promise of a sleep is fulfilled inside its timer"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "timers-promises"]
note = "Resolving a promise reads its value's then property at once, which starts the count of hops."

[[order]]
lines = ["hop 1", "sleep", "hop 2"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setTimeout: sleep } = require('timers/promises');

const value = {
  get then() {
    Promise.resolve()
      .then(() => console.log('hop 1'))
      .then(() => console.log('hop 2'));
    return undefined;
  },
};
sleep(1, value).then(() => console.log('sleep'));
