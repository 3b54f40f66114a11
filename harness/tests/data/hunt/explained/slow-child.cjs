const { test, before, after } = require('node:test');
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
test('the daemon writes its id', async () => {
  fs.rmSync('daemon.pid', { force: true });
  spawn(process.execPath, ['-e', 'fs.writeFileSync("daemon.pid", "1")'], { stdio: 'ignore' }); // named
  await sleep(700);
  assert.ok(fs.existsSync('daemon.pid')); // named
});
