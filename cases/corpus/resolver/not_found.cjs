/* litmus
version = 2
title = "A name that does not exist fails from the loop"
source = "Node docs, dns.Resolver; src/cares_wrap.cc"
needs = ["node", "dgram"]
engine = "node"
no_other_order = "The answer needs a poll phase, and the rest follows from its callback."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["tick", "promise", "resolve callback: ENOTFOUND"] },
]
*/
const dgram = require('node:dgram');
const dns = require('node:dns');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
// The query with its answer bit set and this code, and for code 0 one address.
const answer = (query, code) => {
  const question = query.subarray(12, query.indexOf(0, 12) + 5);
  const head = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, code ? 0 : 1, 0, 0, 0, 0];
  const record = code ? [] : [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 0, 0, 9];
  return Buffer.from([...head, ...question, ...record]);
};
const server = dgram.createSocket('udp4');
const resolver = new dns.Resolver({ timeout: 9000, tries: 1 });
server.on('message', (query, from) => server.send(answer(query, 3), from.port, from.address));
server.bind(0, '127.0.0.1', () => {
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  resolver.resolve4('case.test', (error) => {
    console.log('resolve callback:', error.code);
    server.close();
  });
  probe();
});
