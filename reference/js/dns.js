// The `dns` module: `lookup` of localhost and of IP addresses.

const { queueTick } = require('./lifecycle.js');
const { literal, lookUpLocalhost } = require('./io/lookup.js');
const { callbackOf, promisifiesTo } = require('./io/service.js');

/** @type {import('./io/service.js').Callback} */
function lookup(name, ...rest) {
  const callback = callbackOf(rest.pop());
  const [options] = rest;
  /** @param {import('./io/lookup.js').Address[]} found */
  const done = (found) =>
    options?.all ? callback(null, found) : callback(null, found[0].address, found[0].family);
  const address = literal(name);
  if (address) queueTick(() => done([address]));
  else lookUpLocalhost('dns.lookup', options, done);
  return {};
}

module.exports = require('./io/on-demand.js').withStandIns('dns', {
  lookup: promisifiesTo(lookup, ['address', 'family']),
  get promises() {
    return require('./dns-promises.js');
  },
});
