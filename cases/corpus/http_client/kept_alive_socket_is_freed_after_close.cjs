/* litmus
version = 2
title = "A kept-alive socket is freed after the response ends and the request closes"
source = "Node docs, http.request(); lib/_http_client.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["res end", "req close", "agent free"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer((socket) => {
  server.close();
  socket.once('data', () => socket.write('HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\nx'));
});
server.listen(0, '127.0.0.1', () => {
  const agent = new http.Agent({ keepAlive: true });
  const req = http.get({ host: '127.0.0.1', port: server.address().port, agent }, (res) => {
    watch('res', res.resume(), 'end');
  });
  watch('req', req, 'close');
  watch('agent', agent, 'free');
  req.on('close', () => setImmediate(() => agent.destroy()));
});
