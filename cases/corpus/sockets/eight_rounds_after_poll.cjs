/* litmus
version = 1
title = "From libuv 1.44, eight pending rounds run between poll and check"
rules = ["pending-rounds-after-poll"]
source = "libuv, src/unix/core.c, uv_run"
needs = ["node", "fs", "net", "unix"]

[[order]]
on = ["libuv@1.44.."]
lines = ["immediate after 8 errors"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["libuv@..1.43"]
lines = ["immediate after 0 errors"]
seen = ["node@10", "node@12"]
*/
const fs = require('fs');
const net = require('net');

let errors = 0;
function connect() {
  net.connect('absent.sock').on('error', () => {
    if (++errors < 12) connect();
  });
}

fs.stat(__filename, () => {
  connect();
  setImmediate(() => console.log(`immediate after ${errors} errors`));
});
