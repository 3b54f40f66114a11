/* litmus
version = 3
title = "A detached child listens for a minute, and writes its port to the file PORT_FILE"
engine = "node"

[[witnessed]]
node = ["22.24.0"]
complete = false
orders = [{ lines = ["listening"] }]
*/
const { fork } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');

if (process.send) {
  const server = net.createServer().listen(0, '127.0.0.1', () => {
    fs.writeFileSync(process.env.PORT_FILE, String(server.address().port));
    process.send('listening');
  });
  setTimeout(() => process.exit(), 60_000);
} else {
  fork(__filename, { detached: true, stdio: 'ignore' }).on('message', (text) => {
    console.log(text);
    process.exit();
  });
}
