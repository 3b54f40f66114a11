/* litmus
version = 3
title = "readable comes once for the data and once for the end"
source = "Node docs, stream: event 'readable'; process.stdin"
needs = ["node", "stdin"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stdin readable: true", "stdin readable: false", "stdin end"] },
]
*/
process.stdin.on('readable', () => console.log('stdin readable:', process.stdin.read() !== null));
process.stdin.on('end', () => console.log('stdin end'));
