const { test, before, after } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs/promises');
test('a reader is woken', async () => {
  let wake;
  setTimeout(() => wake?.(), 200); // named
  await fs.stat('.'); // named
  await new Promise((resolve) => (wake = resolve)); // named
});
