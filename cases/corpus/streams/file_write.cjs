/* litmus
version = 2
title = "A file stream opens before its first write calls back"
source = "Node docs, fs.ReadStream and fs.WriteStream"
needs = ["node", "fs", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["file open", "file ready", "file written", "file finish", "file close"] },
]
*/
const fs = require('node:fs');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const file = fs.createWriteStream('out');
watch('file', file, 'open', 'ready', 'finish', 'close');
file.write('a', () => console.log('file written'));
file.end();
