const { test, before, after } = require('node:test');
const assert = require('node:assert');
const net = require('node:net');
const { once } = require('node:events');
const { createInterface } = require('node:readline');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let server, socket, value = 0;
const waiting = [];
const onLines = (input, listener) => createInterface({ input }).on('line', listener);
const query = (text) => new Promise((resolve) => { waiting.push(resolve); socket.write(`${text}\n`); });
before(async () => {
  server = net.createServer((client) => onLines(client, (line) => {
    if (line !== 'get') value = Number(line);
    client.write(`${value}\n`);
  }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  socket = net.connect(server.address().port, '127.0.0.1').setNoDelay();
  onLines(socket, (line) => waiting.shift()(Number(line)));
  await query('get');
});
after(() => { socket.destroy(); server.close(); });
async function like() {
  const likes = await query('get'); // named
  await query(likes + 1); // named
}
test('counts two likes', async () => {
  await Promise.all([like(), sleep(200).then(like)]);
  assert.equal(await query('get'), 2);
});
