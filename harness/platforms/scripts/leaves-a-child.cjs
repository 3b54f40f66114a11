// The child listens for a minute, unless it is killed. This ends once it has said where.
const { fork } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');

if (process.send) {
  const server = net.createServer().listen(0, '127.0.0.1', () => {
    fs.writeFileSync('port.txt', String(server.address().port));
    process.send('listening');
  });
  setTimeout(() => process.exit(), 60_000);
} else {
  fork(__filename, { detached: true, stdio: 'ignore' }).on('message', () => process.exit());
}
