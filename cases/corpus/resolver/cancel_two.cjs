/* litmus
version = 2
title = "Cancelled queries call back in the order in which they were made"
source = "Node docs, dns.Resolver; src/cares_wrap.cc"
needs = ["node", "dgram"]
engine = "node"
no_other_order = "The server never answers, and the callbacks are queued in order by one call."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["returned", "first callback: ECANCELLED", "second callback: ECANCELLED"] },
]
*/
const dgram = require('node:dgram');
const dns = require('node:dns');
const server = dgram.createSocket('udp4');
const resolver = new dns.Resolver({ timeout: 9000, tries: 1 });
server.on('message', (query, from) => {});
server.bind(0, '127.0.0.1', () => {
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  for (const name of ['first', 'second']) resolver.resolve4(`${name}.test`, (error) => console.log(`${name} callback:`, error.code));
  resolver.cancel();
  console.log('returned');
  server.close();
});
