/* litmus
version = 3
title = "close() in a listener drops the changes that wait"
source = "Node docs, fs.FSWatcher: close(); libuv src/unix/linux.c, uv_fs_event_stop"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["watcher change: a", "watcher close"] },
]
*/
const fs = require('node:fs');
fs.mkdirSync('folder');
const watcher = fs.watch('folder', (type, name) => {
  console.log('watcher change:', name);
  watcher.close();
});
watcher.on('close', () => console.log('watcher close'));
for (const name of ['a', 'b']) fs.mkdirSync(`folder/${name}`);
