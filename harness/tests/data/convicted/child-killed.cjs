if (process.argv[2] === 'child') {
  process.on('SIGTERM', () => process.exit(7));
  process.on('message', () => {}).send('ready');
} else {
  const child = require('node:child_process').fork(__filename, ['child']);
  child.on('message', () => console.log('killed', child.kill()));
  child.on('exit', (code, signal) => console.log('exit', code, signal));
}
