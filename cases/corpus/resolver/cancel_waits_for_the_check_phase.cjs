/* litmus
version = 2
title = "A cancelled query calls back after the drain, and before immediates"
source = "Node docs, dns.Resolver; src/cares_wrap.cc"
needs = ["node", "dgram"]
engine = "node"
no_other_order = "The server never answers, and the callback is a native immediate, which precedes the others."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["returned", "tick", "promise", "resolve callback: ECANCELLED", "immediate"] },
]
*/
const dgram = require('node:dgram');
const dns = require('node:dns');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = dgram.createSocket('udp4');
const resolver = new dns.Resolver({ timeout: 9000, tries: 1 });
server.on('message', (query, from) => {
  setImmediate(() => console.log('immediate'));
  resolver.cancel();
  console.log('returned');
  probe();
  server.close();
});
server.bind(0, '127.0.0.1', () => {
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  resolver.resolve4('case.test', (error) => console.log('resolve callback:', error.code));
});
