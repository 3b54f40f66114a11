const assert = require('node:assert');
const fs = require('node:fs');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A client that keeps its commands until the server has greeted it, as those of Redis do.
fs.mkdirSync('node_modules', { recursive: true });
fs.writeFileSync('node_modules/broker.js', `
  const net = require('net');
  let subscribers = 0;
  const server = net.createServer((peer) => peer.on('data', (text) => peer.write(String(subscribers += text == 'subscribe'))));
  exports.listen = (done) => server.listen(0, '127.0.0.1', done);
  exports.connect = () => {
    const socket = net.connect(server.address().port, '127.0.0.1'), queue = [{ text: 'hello', resolve() {} }];
    const sendNext = () => queue.length && socket.write(queue[0].text);
    socket.on('connect', sendNext).on('data', (text) => { queue.shift().resolve(Number(text)); sendNext(); });
    return (text) => new Promise((resolve) => queue.push({ text, resolve }) === 1 && sendNext());
  };`);
const broker = require('./node_modules/broker.js');

broker.listen(async () => {
  const publisher = broker.connect();
  await publisher('ping');
  const subscriber = broker.connect();
  subscriber('subscribe'); // named
  await sleep(300);
  assert.equal(await publisher('publish'), 1); // named
  process.exit();
});
