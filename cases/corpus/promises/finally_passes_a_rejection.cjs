/* litmus
version = 3
title = "A rejection takes as long as a value to pass a finally"
rules = ["finally-hops"]
source = "ECMA-262, Promise.prototype.finally"

[[order]]
lines = ["finally", "hop 1", "hop 2", "hop 3", "caught", "hop 4"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.reject(new Error('on purpose'))
  .finally(() => console.log('finally'))
  .catch(() => console.log('caught'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'))
  .then(() => console.log('hop 3'))
  .then(() => console.log('hop 4'));
