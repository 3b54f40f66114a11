/* litmus
version = 3
title = "A new file gives rename, and its content change"
source = "Node docs, fs.watch(); libuv src/unix/linux.c, uv__inotify_read"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["watcher rename: a", "watcher change: a", "watcher rename: last"] },
]
*/
const fs = require('node:fs');
fs.mkdirSync('folder');
const watcher = fs.watch('folder', (type, name) => {
  console.log(`watcher ${type}:`, name);
  if (name === 'last') watcher.close();
});
fs.writeFileSync('folder/a', '1');
fs.mkdirSync('folder/last');
