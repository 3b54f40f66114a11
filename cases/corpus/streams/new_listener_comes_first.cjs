/* litmus
version = 2
title = "A stream announces a listener before it adds it"
source = "Node docs, stream; lib/internal/streams"
needs = ["node", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["inner listener", "outer listener"] },
]
*/
const { PassThrough } = require('node:stream');
const stream = new PassThrough();
stream.once('newListener', (name) => stream.on(name, () => console.log('inner listener')));
stream.on('ping', () => console.log('outer listener'));
stream.emit('ping');
