/* litmus
version = 2
title = "A stream's callbacks have the store of the call that queued them"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["write callback: own", "sink finish: own"] },
]
*/
const { Writable } = require('node:stream');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  const sink = new Writable({ write: (chunk, encoding, done) => setImmediate(done) });
  sink.write('x', say('write callback'));
  sink.on('finish', say('sink finish')).end();
});
