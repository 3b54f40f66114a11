// The runner hears of the failure only once `finally` is through.
const assert = require('assert');
const fs = require('fs/promises');
const { test } = require('node:test');
const { setTimeout: sleep } = require('timers/promises');

test('loads its settings', async () => {
  await fs.writeFile('settings', 'on');
  let setting;
  const loaded = fs.readFile('settings', 'utf8').then((text) => (setting = text)); // named
  try {
    await sleep(300);
    assert.equal(setting, 'on'); // named
  } finally {
    await loaded;
    await fs.rm('settings');
  }
});
