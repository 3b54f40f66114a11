/* litmus
version = 3
title = "readline gives the lines of one chunk with no drain between them"
source = "lib/internal/readline/interface.js, kNormalWrite"
needs = ["node", "stdin"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["readline line: 1", "readline line: 2", "tick", "promise", "readline close"] },
]
*/
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const lines = require('node:readline').createInterface({ input: process.stdin });
let count = 0;
lines.on('line', () => ++count <= 2 && console.log('readline line:', count)).once('line', probe);
lines.on('close', () => console.log('readline close'));
