/* litmus
version = 3
title = "A change made by the program is heard in the next poll, before an immediate"
source = "Node docs, fs.watch(); libuv src/unix/linux.c, uv__inotify_read"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "promise", "watcher change", "immediate"] },
]
*/
const fs = require('node:fs');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
fs.mkdirSync('folder');
const watcher = fs.watch('folder', () => {
  console.log('watcher change');
  watcher.close();
});
setImmediate(() => console.log('immediate'));
fs.mkdirSync('folder/a');
console.log('returned');
probe();
