/* litmus
version = 3
title = "On a natural exit, promise jobs run after the last exit listener"
rules = ["exit-runs-microtasks"]
source = "Node, src/api/hooks.cc, EmitProcessExitInternal"
needs = ["node", "process-events"]

[[order]]
lines = ["first listener", "second listener", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => {
  console.log('first listener');
  Promise.resolve().then(() => console.log('promise'));
});
process.on('exit', () => console.log('second listener'));
