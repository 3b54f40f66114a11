/* litmus
version = 1
title = "Bun 1.5.0: wrong order (finally-hops)"
rules = ["finally-hops"]
source = "loop-litmus fuzz on Bun 1.5.0, seed 2634055111839995794"
needs = ["esm"]
note = "It printed [then 1, then 3, then 2] with exit code 0 (4 of 4 cold runs)."
*/
Promise.resolve().then(() => {
  console.log('then 1');
  Promise.reject().catch(() => {}).then(() => console.log('then 2'));
});
Promise.resolve().finally(() => {}).then(() => console.log('then 3'));
