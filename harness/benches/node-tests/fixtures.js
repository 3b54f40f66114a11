// The files in `test/fixtures`.
'use strict';

const { readFileSync } = require('fs');
const { join } = require('path');

const path = (...parts) => join(__dirname, '../fixtures', ...parts.flat());

module.exports = {
  path,
  fileURL: (...parts) => require('url').pathToFileURL(path(...parts)),
  fixturesDir: path(),
  readKey: (name, encoding) => readFileSync(path('keys', name), encoding),
  readSync: (name, encoding) => readFileSync(path(name), encoding),
};
