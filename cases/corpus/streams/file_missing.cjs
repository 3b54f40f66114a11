/* litmus
version = 2
title = "A file stream that cannot open emits error, then close"
source = "Node docs, fs.ReadStream and fs.WriteStream"
needs = ["node", "fs", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick", "promise", "file error", "file close"] },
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
watch('file', fs.createReadStream('absent'), 'open', 'error', 'end', 'close');
probe();
