// The `dns` module: `lookup` of localhost and of IP addresses.

const { expect } = require('../host/signatures.js');
const { queueTick } = require('../loop/lifecycle.js');
const { literal, lookUpLocalhost } = require('./lookup.js');
const { callbackOf, promisifiesTo } = require('./service.js');

/** @type {import('./service.js').Callback} */
function lookup(name, ...rest) {
  expect('dns.lookup', [name, ...rest], 'string function $; string options|count function $');
  const callback = callbackOf(rest.pop());
  const [options] = rest;
  /** @param {import('./lookup.js').Address[]} found */
  const done = (found) =>
    options?.all ? callback(null, found) : callback(null, found[0].address, found[0].family);
  const address = literal(name, options);
  if (address) queueTick(() => done([address]));
  else lookUpLocalhost('dns.lookup', options, done);
  return {};
}

module.exports = require('../host/on-demand.js').withStandIns('dns', {
  lookup: promisifiesTo(lookup, ['address', 'family']),
  get promises() {
    return require('./dns-promises.js');
  },
});
