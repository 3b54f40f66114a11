/* litmus
version = 3
title = "A handle that a close callback closes waits an iteration, but on Windows is next"
rules = ["close-phase-runs-out", "close-is-last-in-first-out"]
source = "libuv, src/win/handle-inl.h, uv__process_endgames"
needs = ["node", "message-channel"]

[[order]]
on = ["linux"]
lines = ["newer", "older", "immediate", "nested"]
seen = ["node@20", "node@22"]

[[order]]
on = ["windows"]
lines = ["newer", "nested", "older", "immediate"]
seen = ["node@22 on Wine"]
*/
const { MessageChannel } = require('worker_threads');

const [older, newer, nested] = [1, 2, 3].map(() => new MessageChannel().port1);
older.close(() => console.log('older'));
newer.close(() => {
  console.log('newer');
  nested.close(() => console.log('nested'));
  setImmediate(() => console.log('immediate'));
});
