// The `dns/promises` module.

const { expect } = require('../host/signatures.js');
const { NativePromise } = require('../host/intrinsics.js');
const { literal, lookUpLocalhost } = require('./lookup.js');

/**
 * @param {unknown} name
 * @param {any} [options]
 */
function lookup(name, options) {
  expect('dns.promises.lookup', [name, options], 'string options|count?');
  const address = literal(name, options);
  return new NativePromise((/** @type {(value: unknown) => void} */ resolve) => {
    /** @param {import('./lookup.js').Address[]} found */
    const done = (found) => resolve(options?.all ? found : found[0]);
    if (address) done([address]);
    else lookUpLocalhost('dns.promises.lookup', options, done);
  });
}

module.exports = require('../host/on-demand.js').withStandIns('dns.promises', { lookup });
