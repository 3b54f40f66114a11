/* litmus
version = 3
title = "A watcher's close event is a tick"
source = "lib/internal/fs/watchers.js, FSWatcher.prototype.close"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "watcher close", "tick", "promise"] },
]
*/
const fs = require('node:fs');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
fs.mkdirSync('folder');
const watcher = fs.watch('folder').on('close', () => console.log('watcher close'));
watcher.close();
console.log('returned');
probe();
