// The race is in a server that is started with an environment of its own.
const { spawn } = require('child_process');
const { once } = require('events');
require('node:test')('greets', async (t) => {
  const child = spawn(process.execPath, [`${__dirname}/server.js`], { env: { NODE_ENV: 'test' } });
  t.after(() => child.kill());
  const port = Number(await once(child.stdout, 'data'));
  const [reply] = await once(require('http').get({ host: '127.0.0.1', port }), 'response');
  require('assert').equal(String(await once(reply, 'data')), 'shop');
});
