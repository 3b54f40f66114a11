/* litmus
version = 3
title = "A timer does not fire while the loop turns before its delay is over"
rules = ["timer-never-early"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]

[[order]]
lines = ["turn one", "turn two", "turn three", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timer'), 30);
setImmediate(() => {
  console.log('turn one');
  setImmediate(() => {
    console.log('turn two');
    setImmediate(() => console.log('turn three'));
  });
});
