const fs = require('node:fs');
const net = require('node:net');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');

const server = net.createServer((socket) => socket.end());
fs.rm('server.sock', { force: true }, () => {
  server.listen('server.sock').unref(); // named
});
sleep(300).then(() => once(net.connect('server.sock').resume(), 'connect')); // named
