/* litmus
version = 3
title = "The iterator of fs.promises.watch() sees nothing from before its first next()"
source = "lib/internal/fs/watchers.js, watch"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["next: late"] },
]
*/
const fs = require('node:fs');
fs.mkdirSync('folder');
const changes = fs.promises.watch('folder')[Symbol.asyncIterator]();
fs.mkdirSync('folder/early');
changes.next().then(({ value }) => {
  console.log('next:', value.filename);
  return changes.return();
});
setImmediate(() => fs.mkdirSync('folder/late'));
