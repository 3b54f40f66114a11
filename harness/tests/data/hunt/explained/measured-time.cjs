const { test, before, after } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs/promises');
test('a look-up is quick', async () => {
  const start = performance.now();
  await fs.stat('.'); // named
  assert.ok(performance.now() - start < 200); // named
});
