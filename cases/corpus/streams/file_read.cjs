/* litmus
version = 2
title = "A file stream opens, is ready, has its data, ends and closes"
source = "Node docs, fs.ReadStream and fs.WriteStream"
needs = ["node", "fs", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick", "promise", "file open", "file ready", "file data", "file end", "file close"] },
]
*/
const fs = require('node:fs');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
watch('file', fs.createReadStream(__filename), 'open', 'ready', 'data', 'end', 'close');
probe();
