/* litmus
version = 1
title = "loop-litmus 0.1.0: a microtask runs before another, not after it"
rules = ["finally-hops"]
source = "loop-litmus fuzz on loop-litmus 0.1.0, seed 1"
note = "It printed [then 1, then 3, then 2] with exit code 0 (4 of 4 cold runs)."
*/
Promise.resolve().then(() => {
  console.log('then 1');
  Promise.resolve().then(() => {}).then(() => console.log('then 2'));
});
Promise.resolve().finally(() => {}).then(() => console.log('then 3'));
