const assert = require('node:assert');
const zlib = require('node:zlib');
const cache = new Map();
zlib.gzip('page', (error, bytes) => cache.set('page', bytes)); // named
setTimeout(() => {
  assert.ok(cache.has('page')); // named
}, 200);
