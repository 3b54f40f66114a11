const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const daemon = `fs.writeFileSync('lock', ''); console.log();
  process.stdin.resume().on('end', () => fs.unlink('lock', () => {}));`;
(async () => {
  const child = spawn(process.execPath, ['-e', daemon]); // named
  await once(child.stdout, 'data');
  child.stdin.end();
  await sleep(400);
  require('node:assert').ok(!fs.existsSync('lock')); // named
})();
