// A module whose members are made when first used. A program runs thousands of times and uses a
// handful of the hundred members of `fs`.

/**
 * @param {(name: string) => unknown} make gives a member, or undefined if there is none
 * @param {() => string[]} names lists every member
 * @returns {any}
 */
function onDemand(make, names) {
  /** @type {Set<string | symbol>} */
  const settled = new Set();
  /** @type {Record<string | symbol, unknown>} */
  const members = {};
  /** @param {string | symbol} name */
  function settle(name) {
    if (typeof name === 'symbol' || settled.has(name) || name in members) return members;
    settled.add(name);
    const member = make(name);
    if (member !== undefined) members[name] = member;
    return members;
  }
  return new Proxy(members, {
    get: (_, name) => settle(name)[name],
    has: (_, name) => name in settle(name),
    getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(settle(name), name),
    deleteProperty: (_, name) => delete settle(name)[name],
    ownKeys() {
      names().forEach(settle);
      return Reflect.ownKeys(members);
    },
  });
}

/**
 * A module of the given members, which has stand-ins for the rest of Node's.
 * @param {string} owner its name in `unmodelled-members.js`
 * @param {Record<string, unknown>} members
 */
function withStandIns(owner, members) {
  const rest = () => require('./unmodelled-members.js');
  return onDemand(
    (name) => (Object.hasOwn(members, name) ? members[name] : rest().standIn(owner, name)),
    () => [...Object.keys(members), ...rest().namesIn(owner)],
  );
}

module.exports = { onDemand, withStandIns };
