const { test, before, after } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
test('a note is saved', async () => {
  const folder = `${fs.mkdtempSync('notes-')}/today`;
  fs.promises.mkdir(folder); // named
  await sleep(200);
  fs.readFileSync(__filename);
  fs.writeFileSync(`${folder}/note`, 'a'); // named
});
