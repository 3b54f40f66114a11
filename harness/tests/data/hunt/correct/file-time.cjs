// Compares a new file's time with the clock, which holds only on the real date.
const fs = require('fs'), assert = require('assert');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/time-`), age = Date.now() - fs.statSync(folder).mtimeMs;
fs.rmdirSync(folder);
assert.ok(Math.abs(age) < 60_000, 'the new folder is old');
