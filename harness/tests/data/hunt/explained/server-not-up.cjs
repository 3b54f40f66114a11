const { test } = require('node:test');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const serve = 'http.createServer((_, reply) => reply.end()).listen("server.sock")';
test('the server answers', async () => {
  require('node:fs').rmSync('server.sock', { force: true });
  const child = spawn(process.execPath, ['-e', serve], { stdio: 'ignore' }); // named
  try {
    await sleep(700);
    await once(http.get({ socketPath: 'server.sock' }), 'response'); // named
  } finally {
    child.kill();
  }
});
