setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
require('node:fs').stat('.', () => console.log('stat'));
