const { describe, it } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs/promises');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
describe('together', { concurrency: true }, () => {
  it('loads its settings', async () => {
    let settings;
    fs.readFile(__filename).then((text) => (settings = text)); // named
    await sleep(200);
    assert.ok(settings); // named
  });
  it('polls', async () => {
    for (let i = 0; i < 8; i++) await sleep(30).then(() => fs.stat(__filename));
  });
});
