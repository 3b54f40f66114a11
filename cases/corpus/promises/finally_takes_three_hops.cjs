/* litmus
version = 3
title = "A reaction after finally runs in the fourth microtask"
rules = ["finally-hops"]
source = "ECMA-262, Promise.prototype.finally"

[[order]]
lines = ["finally", "hop 1", "hop 2", "hop 3", "after finally", "hop 4"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve()
  .finally(() => console.log('finally'))
  .then(() => console.log('after finally'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'))
  .then(() => console.log('hop 3'))
  .then(() => console.log('hop 4'));
