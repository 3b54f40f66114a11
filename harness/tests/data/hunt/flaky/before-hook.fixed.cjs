const { before, test } = require('node:test');
const fs = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');

let settings;
before(async () => {
  await fs.stat(__filename).then(() => (settings = { name: 'shop' }));
});

test('greets', async () => {
  await fs.readFile(__filename);
  await sleep(200);
  require('node:assert').equal(settings?.name, 'shop');
});
