const { test, before, after } = require('node:test');
const assert = require('node:assert');
const http = require('node:http');
const { once } = require('node:events');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let server, url, saved = 0;
before(async () => {
  server = http.createServer((request, response) => response.end(String(request.method === 'POST' ? ++saved : saved)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}`;
  await Promise.all([1, 2].map(async () => (await fetch(url)).text()));
});
after(() => { server.closeAllConnections(); server.close(); });
test('a post is counted', async () => {
  const posted = fetch(url, { method: 'POST' }); // named
  await sleep(200);
  const response = await fetch(url); // named
  const count = await response.text();
  await posted;
  assert.equal(count, '1');
});
