// The clock is read on one side of a connection, and the timer is set on the other.
const assert = require('assert');
const net = require('net');

let [round, refusedAt] = [0, 0];
const server = net.createServer({ noDelay: true }, (peer) =>
  peer.on('data', () => {
    const now = Date.now(); // named
    if (round === 3) assert.ok(now - refusedAt >= 200);
    refusedAt = now;
    peer.write('no');
  }),
);
server.listen(0, '127.0.0.1', () => {
  const client = net.connect({ port: server.address().port, host: '127.0.0.1', noDelay: true });
  const ask = () => client.write('?');
  client.on('data', () => {
    if (++round > 3) process.exit();
    setTimeout(ask, round === 3 ? 200 : 5); // named
  });
  ask();
});
