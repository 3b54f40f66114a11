// Loads an echo server that the Rust loop runs, and prints the server's peak memory (Linux only).
// usage: node echo-load.cjs BINARY
'use strict';

const net = require('net');

const CONNECTIONS = 1000;
const MEGABYTES = 100;

function serve() {
  const server = net.createServer((socket) => socket.pipe(socket));
  server.listen(0, '127.0.0.1', () => console.log(server.address().port));
}

async function load(binary) {
  const assert = require('assert');
  const { createHash, randomBytes } = require('crypto');
  const { once } = require('events');
  const { setTimeout: sleep } = require('timers/promises');

  const stdio = ['ignore', 'pipe', 'inherit'];
  const server = require('child_process').spawn(binary, ['run', __filename], { stdio });
  process.on('exit', () => server.kill());
  const port = Number(await once(server.stdout, 'data'));
  function report(step) {
    const status = require('fs').readFileSync(`/proc/${server.pid}/status`, 'utf8');
    console.log(`${step}: peak of ${Math.round(/VmHWM:\s*(\d+)/.exec(status)[1] / 1024)} MiB`);
  }
  async function echo(socket, text) {
    socket.write(text);
    assert.strictEqual(`${await once(socket, 'data')}`, text);
  }
  report('listening');

  const held = [];
  while (held.length < CONNECTIONS) {
    held.push(net.connect(port, '127.0.0.1'));
    await echo(held.at(-1), 'first');
  }
  await Promise.all(held.map((socket, index) => echo(socket, `${index}`)));
  report(`${CONNECTIONS} connections answer`);

  // Nothing is read for a second, so a server with no back-pressure would have to keep it all.
  const [socket, sent, echoed] = [held[0].pause(), createHash('sha1'), createHash('sha1')];
  sleep(1000).then(() => socket.on('data', (data) => echoed.update(data)).resume());
  for (let count = 0; count < MEGABYTES; count++) {
    const bytes = randomBytes(1e6);
    sent.update(bytes);
    if (!socket.write(bytes)) await once(socket, 'drain');
  }
  await once(socket.end(), 'end');
  assert.strictEqual(echoed.digest('hex'), sent.digest('hex'));
  report(`${MEGABYTES} MB echoed`);
  process.exit();
}

if (process.argv[2]) load(process.argv[2]);
else serve();
