/* litmus
version = 2
title = "A stream ends before it closes"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "24.16.0"]
complete = true
orders = [
  { lines = ["readable end", "readable close"] },
]
*/
const stream = require('node:stream').Readable.from([]);
stream.on('end', () => console.log('readable end')).on('close', () => console.log('readable close')).resume();
