// simplecrawler #298: the crawl ends if its interval ticks while a page is being unzipped.
const assert = require('assert');
const http = require('http');
const zlib = require('zlib');
const Crawler = require('simplecrawler');

const server = http.createServer((request, response) => {
  response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip', connection: 'close' });
  response.end(zlib.gzipSync(request.url === '/' ? '<a href="/next">next</a>' : 'the end'));
});

server.listen(0, '127.0.0.1', () => {
  const crawler = new Crawler('127.0.0.1', '/', server.address().port, 400);
  let pages = 0;
  crawler.on('fetchcomplete', () => pages++);
  crawler.on('complete', () => {
    assert(pages === 2, 'RACE: the crawl ended early');
    server.close();
  });
  crawler.start();
});
