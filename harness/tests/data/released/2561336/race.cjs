const { stat } = require('node:fs');
stat('.', () => console.log('stat'));
setTimeout(() => console.log('timeout'), 5);
