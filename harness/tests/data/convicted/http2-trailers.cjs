const http2 = require('node:http2');
const server = http2.createServer().on('stream', (stream) => {
  stream.respond({ ':status': 200 }, { waitForTrailers: true });
  stream.on('wantTrailers', () => stream.sendTrailers({ a: 'b' })).end('x');
});
server.listen(0, '127.0.0.1', () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  const request = client.request();
  for (const name of ['response', 'trailers', 'end']) request.on(name, () => console.log(name));
  request.resume().on('close', () => server.close(client.destroy()));
});
