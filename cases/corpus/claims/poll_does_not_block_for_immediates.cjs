/* litmus
version = 3
title = "Poll does not wait for a distant timer while an immediate is queued"
rules = ["check-follows-poll"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]
live_stall_ms = 3000

[[order]]
lines = ["one", "two", "three"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const distant = setTimeout(() => console.log('timer'), 4000);
setImmediate(() => {
  console.log('one');
  setImmediate(() => {
    console.log('two');
    setImmediate(() => {
      console.log('three');
      clearTimeout(distant);
    });
  });
});
