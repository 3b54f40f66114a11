/* litmus
version = 3
title = "pause() in a data listener does not hold back the end of a pipe"
source = "lib/internal/bootstrap/switches/is_main_thread.js, onpause; oven-sh/bun#34613"
needs = ["node", "children", "stdin", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stdin data", "stdin end", "exit", "child close"] },
]
*/
if (process.argv[2] === 'child') {
  process.stdin.on('data', () => {
    console.log('stdin data');
    process.stdin.pause();
  });
  process.stdin.on('end', () => console.log('stdin end'));
  process.on('exit', () => console.log('exit'));
} else {
  const options = { stdio: ['pipe', 'inherit', 'inherit'] };
  const child = require('node:child_process').spawn(process.execPath, [__filename, 'child'], options);
  child.stdin.end('x');
  child.on('close', () => console.log('child close'));
}
