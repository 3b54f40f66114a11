/* litmus
version = 3
title = "Two async loops take turns"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"
needs = ["await"]

[[order]]
lines = ["left 1", "right 1", "left 2", "right 2"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
async function count(side) {
  for (const n of [1, 2]) {
    await null;
    console.log(`${side} ${n}`);
  }
}

count('left');
count('right');
