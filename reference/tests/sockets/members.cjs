// One scene after another, each printing in an order that no race can change.
const net = require('net');
const { once } = require('events');

const turn = () => new Promise((resolve) => setImmediate(resolve));

async function pair(options = {}) {
  const server = net.createServer(options).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect({ port: server.address().port, host: '127.0.0.1', ...options });
  const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  server.close();
  return [client, peer];
}

async function states() {
  const [client, peer] = await pair({ allowHalfOpen: true });
  console.log(client.readyState, client.remoteAddress, client.localPort === peer.remotePort);
  client.end('héllo');
  console.log(client.readyState, client.bytesWritten, client.writableEnded);
  await once(peer.resume(), 'end');
  console.log(peer.readyState, peer.bytesRead, peer.readableEnded);
  peer.end();
  await once(client, 'close');
  console.log(client.readyState, client.pending, client.address());
}

async function splitCharacter() {
  const [client, peer] = await pair();
  const bytes = Buffer.from('a€');
  client.write(bytes.subarray(0, 2));
  console.log(await once(peer.setEncoding('utf8'), 'data'));
  client.end(bytes.subarray(2));
  console.log(await once(peer, 'data'));
}

async function pulling() {
  const [client, peer] = await pair();
  client.end('abcdef');
  await once(peer, 'readable');
  console.log(`${peer.read(2)}`, peer.readableLength);
  peer.unshift(Buffer.from('z'));
  console.log(`${peer.read(5)}`);
  peer.destroy();
}

async function corking() {
  const [client, peer] = await pair({ highWaterMark: 4 });
  client.cork();
  console.log(client.write('abc'), client.write('de'), client.writableLength);
  client.uncork();
  await once(client, 'drain');
  console.log(`${await once(peer, 'data')}`);
  client.end();
}

async function backPressure() {
  const [client, peer] = await pair();
  console.log(client.write(Buffer.alloc(12 << 20)), client.writableNeedDrain);
  client.on('drain', () => client.end());
  await once(peer.resume(), 'end');
  console.log(peer.bytesRead);
}

async function secondAddress() {
  const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const addresses = ['127.0.0.2', '127.0.0.1'].map((address) => ({ address, family: 4 }));
  const lookup = (_name, _options, done) => setImmediate(done, null, addresses);
  const client = net.connect({ port: server.address().port, host: 'twofold', lookup });
  client.on('connectionAttemptFailed', (address, ...rest) => console.log(address, rest[2].code));
  await once(client, 'connect');
  console.log(client.remoteAddress);
  await once(client, 'close');
  server.close();
}

async function origins() {
  const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const to = { port: server.address().port, host: '127.0.0.1' };
  const client = net.connect({ ...to, localAddress: '127.0.0.3' });
  console.log((await once(server, 'connection'))[0].remoteAddress);
  await once(client, 'close');
  const [taken] = await once(net.connect({ ...to, localPort: to.port }), 'error');
  console.log(taken.syscall, taken.code, taken.address);
  const lookup = (_name, _options, done) => done(new Error('no such name'));
  const [unknown] = await once(net.connect({ ...to, host: 'nobody', lookup }), 'error');
  console.log(unknown.message);
  server.close();
}

async function paths() {
  const server = net.createServer((socket) => socket.end()).listen('members.sock');
  const [taken] = await once(net.createServer().listen('members.sock'), 'error');
  console.log(server.address(), taken.message);
  await once(net.connect('members.sock'), 'close');
  server.close();
  const [missing] = await once(net.connect('members.sock'), 'error');
  console.log(missing.message, missing.errno);
}

(async () => {
  for (const scene of [states, splitCharacter, pulling, corking, backPressure]) {
    await scene();
    await turn();
  }
  await secondAddress();
  await origins();
  await paths();
})();
