/* litmus
version = 3
title = "A write made in the listener of another is reported too, once"
source = "libuv src/unix/linux.c, uv__inotify_read"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["watcher change: a", "watcher change: a", "watcher rename: last"] },
]
*/
const fs = require('node:fs');
fs.mkdirSync('folder');
fs.writeFileSync('folder/a', '');
let count = 0;
const watcher = fs.watch('folder', (type, name) => {
  console.log(`watcher ${type}:`, name);
  if (name === 'last') return watcher.close();
  if (++count > 1) return;
  fs.appendFileSync('folder/a', '2');
  fs.mkdirSync('folder/last');
});
fs.appendFileSync('folder/a', '1');
