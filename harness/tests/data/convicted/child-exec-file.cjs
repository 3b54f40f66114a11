const { execFile } = require('node:child_process');
execFile(process.execPath, ['-e', 'console.log("out"); process.exitCode = 2'], (error, out) => {
  console.log('callback', error.code, out.trim());
}).on('exit', (code) => console.log('exit', code));
