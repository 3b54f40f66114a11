/* litmus
version = 3
title = "An idle loop wakes for its nearest timer"
rules = ["timer-earliest-list-first", "timer-never-early"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]
note = "The post ties this to environment variables. libuv's uv_backend_timeout reads none."

[[order]]
lines = ["near", "immediate", "far"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('far'), 50);
setTimeout(() => {
  console.log('near');
  setImmediate(() => console.log('immediate'));
}, 10);
