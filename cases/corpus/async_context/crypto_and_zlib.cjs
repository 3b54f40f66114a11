/* litmus
version = 2
title = "The store follows crypto and zlib callbacks"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "crypto", "zlib"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["pbkdf2 callback: own", "gzip callback: own"] },
]
*/
const zlib = require('node:zlib');
const crypto = require('node:crypto');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  crypto.pbkdf2('a', 'b', 1, 8, 'sha256', () => {
    say('pbkdf2 callback')();
    zlib.gzip('x', say('gzip callback'));
  });
});
