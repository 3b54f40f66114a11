const script = 'process.stdout.write(require("fs").readFileSync(0, "utf8").toUpperCase())';
setImmediate(() => console.log('immediate'));
console.log(`${require('node:child_process').execFileSync(process.execPath, ['-e', script], { input: 'a' })}`);
