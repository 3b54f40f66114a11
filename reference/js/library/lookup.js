// What the two forms of `dns.lookup` share.

const { refuseOptions, submit } = require('./service.js');

/** @typedef {{ address: string, family: number }} Address */

/** @param {any} options */
function familyOf(options) {
  const family = (typeof options === 'object' ? options?.family : options) ?? 0;
  return [0, 4, 6].includes(family)
    ? family
    : host.unsupported(`dns.lookup with the family ${String(family)}`);
}

/**
 * The answer for an IP address, which needs no job. Undefined for localhost.
 * @param {unknown} name
 * @param {any} options
 * @returns {Address | undefined}
 */
function literal(name, options) {
  familyOf(options);
  if (name === 'localhost') return undefined;
  const family = typeof name === 'string' ? require('./addresses.js').isIP(name) : 0;
  if (!family) host.unsupported('dns.lookup of any name but localhost');
  return { address: String(name), family };
}

/**
 * Looks up localhost, in the pool's slow lane.
 * @param {string} label
 * @param {any} options
 * @param {(addresses: Address[]) => void} done
 */
function lookUpLocalhost(label, options, done) {
  refuseOptions(options, ['hints', 'order']);
  const family = familyOf(options);
  const isVerbatim = options?.verbatim ?? host.node.major >= 18;
  submit(label, 'dns.localhost', [], (/** @type {string[]} */ texts) => {
    const found = texts
      .map((address) => ({ address, family: address.includes(':') ? 6 : 4 }))
      .filter((address) => family === 0 || address.family === family);
    if (found.length === 0) host.unsupported('dns.lookup that finds no address for localhost');
    done(isVerbatim ? found : found.sort((a, b) => a.family - b.family));
  });
}

module.exports = { literal, lookUpLocalhost };
