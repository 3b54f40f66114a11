const { test, before, after } = require('node:test');
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const fs = require('node:fs/promises');
const { once } = require('node:events');
test('the job ends well', async () => {
  const job = spawn('sleep', ['0.2'], { stdio: 'ignore' }); // named
  await fs.writeFile('job.log', 'started');
  const [code] = await once(job, 'exit'); // named
  assert.equal(code, 0);
});
