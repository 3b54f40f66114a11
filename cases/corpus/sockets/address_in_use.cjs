/* litmus
version = 1
title = "A server whose address is taken says so in the tick in which it would have been listening"
rules = ["listening-is-a-tick"]
source = "Node, lib/net.js, setupListenHandle"
needs = ["node", "sockets", "unix"]

[[order]]
lines = ["EADDRINUSE", "tick", "promise"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer().listen('server.sock', () => {
  const rival = net.createServer().listen('server.sock');
  rival.on('error', (error) => {
    console.log(error.code);
    server.close();
  });
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
});
