// 2,000 tests of one job each.
const { test } = require('node:test');
const fs = require('fs/promises');

for (let i = 0; i < 2000; i++) test(`correct ${i}`, () => fs.stat(__filename));
