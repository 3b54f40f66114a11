// The library, loaded as an addon, so that no fake clock or mocked `fs` is in the way.
'use strict';

const { readFileSync } = require('fs');
const { join } = require('path');

const addon = { exports: /** @type {any} */ ({}) };
try {
  process.dlopen(addon, join(__dirname, '../../steer.so'));
  /** @param {string} name */
  addon.exports.read = (name) => {
    try {
      return readFileSync(join(addon.exports.folder, name), 'utf8');
    } catch {
      return undefined;
    }
  };
} catch {
  // A worker may be forbidden addons, and is then left alone.
}

module.exports = addon.exports;
