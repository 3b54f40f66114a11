/* litmus
version = 3
title = "destroy() of a session that still connects fails its request before the session closes"
source = "Node docs, http2: http2session.destroy(); lib/internal/http2/core.js, closeSession"
needs = ["node", "http2", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "request error: ERR_HTTP2_STREAM_CANCEL", "request close", "tick", "promise", "session close"] },
]
*/
const http2 = require('node:http2');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = require('node:net').createServer((socket) => socket.destroy()).unref();
server.listen(0, '127.0.0.1', () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  const request = client.request().on('error', (error) => console.log('request error:', error.code));
  watch('request', request, 'close');
  watch('session', client, 'close');
  client.destroy();
  console.log('returned');
  probe();
});
