// agentkeepalive #23: a free socket that timed out stays in the pool until its 'close'.
const http = require('http');
const Agent = require('agentkeepalive');

const agent = new Agent({ keepAliveTimeout: 50, timeout: 30000 });
const server = http.createServer((request, response) => response.end('ok'));

function get(then) {
  http
    .get({ host: '127.0.0.1', port: server.address().port, agent }, (r) => r.resume().on('end', then))
    .on('error', (error) => {
      throw new Error(`RACE: ${error.code}`);
    });
}

server.listen(0, '127.0.0.1', () => {
  get(() => setTimeout(() => get(() => server.close()), 250));
});
