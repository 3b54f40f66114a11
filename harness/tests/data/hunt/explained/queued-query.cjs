const { test } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A client that sends one query at a time, as PostgreSQL's does, and a server for it.
fs.mkdirSync('node_modules', { recursive: true });
fs.writeFileSync('node_modules/database.js', `
  const net = require('net'), queue = [];
  let value = '0', socket;
  const server = net.createServer((client) => client.on('data', (text) => client.write(text == 'get' ? value : (value = text))));
  const sendNext = () => queue.length && socket.write(queue[0].text);
  exports.open = (done) => server.listen(0, '127.0.0.1', () => {
    socket = net.connect(server.address().port, '127.0.0.1', done).setNoDelay();
    socket.on('data', (text) => { queue.shift().resolve(Number(text)); sendNext(); });
  });
  exports.query = (text) => new Promise((resolve) => queue.push({ text, resolve }) === 1 && sendNext());
  exports.close = () => { socket.destroy(); server.close(); };`);
const database = require('./node_modules/database.js');

async function like() {
  const likes = await database.query('get'); // named
  await database.query(String(likes + 1)); // named
}

test('counts two likes', async (t) => {
  await new Promise(database.open);
  t.after(database.close);
  await database.query('get');
  await Promise.all([like(), sleep(200).then(like)]);
  assert.equal(await database.query('get'), 2);
});
