/* litmus
version = 3
title = "A file that is renamed is reported under its old name, then its new one"
source = "Node docs, fs.watch(); libuv src/unix/linux.c, uv_fs_event_start"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["watcher rename: old", "watcher rename: new", "watcher rename: last"] },
]
*/
const fs = require('node:fs');
fs.mkdirSync('folder');
fs.writeFileSync('folder/old', '');
const watcher = fs.watch('folder', (type, name) => {
  console.log(`watcher ${type}:`, name);
  if (name === 'last') watcher.close();
});
fs.renameSync('folder/old', 'folder/new');
fs.mkdirSync('folder/last');
