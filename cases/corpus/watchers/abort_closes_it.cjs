/* litmus
version = 3
title = "An abort closes a watcher at once, so a change that waits is dropped"
source = "Node docs, fs.watch(): signal; lib/fs.js, watch"
needs = ["node", "abort-signal", "fs", "fs-watch", "unix"]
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
const controller = new AbortController();
const watcher = fs.watch('folder', { signal: controller.signal }, () => console.log('watcher change'));
watcher.on('close', () => console.log('watcher close')).on('error', () => console.log('watcher error'));
fs.mkdirSync('folder/a');
controller.abort();
console.log('returned');
probe();
