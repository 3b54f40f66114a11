const child = require('node:child_process').spawn('echo', ['a']);
child.stdout.on('data', (data) => console.log(`data ${data}`.trim()));
child.on('close', (code) => console.log('close', code));
