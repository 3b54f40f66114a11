/* litmus
version = 3
title = "Ticks and promise jobs run between two changes of one poll"
source = "src/fs_event_wrap.cc, FSEventWrap::OnEvent"
needs = ["node", "fs", "fs-watch", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["watcher change: a", "tick", "promise", "watcher change: last"] },
]
*/
const fs = require('node:fs');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
fs.mkdirSync('folder');
const watcher = fs.watch('folder', (type, name) => {
  console.log('watcher change:', name);
  if (name === 'last') watcher.close();
  else probe();
});
fs.mkdirSync('folder/a');
fs.mkdirSync('folder/last');
