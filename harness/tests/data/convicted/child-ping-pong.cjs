if (process.argv[2] === 'child') {
  process.once('message', (text) => process.send(`${text} pong`, () => process.disconnect()));
} else {
  const child = require('node:child_process').fork(__filename, ['child']);
  child.on('message', (text) => console.log(text)).on('close', (code) => console.log('close', code));
  child.send('ping');
}
