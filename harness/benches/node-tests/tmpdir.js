// A folder that a test may empty and fill.
'use strict';

const fs = require('fs');
const { resolve } = require('path');

const path = resolve(__dirname, '../scratch');

module.exports = {
  path,
  fileURL: (...parts) => require('url').pathToFileURL(resolve(path, ...parts)),
  hasEnoughSpace: () => false,
  refresh() {
    fs.rmSync(path, { force: true, recursive: true });
    fs.mkdirSync(path);
  },
  resolve: (...parts) => resolve(path, ...parts),
};
