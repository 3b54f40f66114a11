// Stand-ins for what Node has and the loop does not model. Using one ends in "unsupported",
// so that a missing API is never mistaken for `undefined`.

/**
 * @param {object} target
 * @param {string} owner
 * @param {string | symbol} key
 */
function knownMember(target, owner, key) {
  // Libraries probe any value for `then` and for private marks such as `__esModule`.
  const isProbe = typeof key === 'symbol' || key === 'then' || key.startsWith('__');
  return isProbe || key in target ? Reflect.get(target, key) : host.unsupported(`${owner}.${key}`);
}

/** @type {ProxyHandler<Function>} */
const refuseUse = {
  apply: (stub) => host.unsupported(stub.name),
  construct: (stub) => host.unsupported(stub.name),
  get: (stub, key) => knownMember(stub, stub.name, key),
};

/**
 * An object of which only the given members can be read.
 * @param {string} what
 * @param {object} members
 * @returns {any}
 */
function unmodelledObject(what, members) {
  return new Proxy(members, { get: (_, key) => knownMember(members, what, key) });
}

/**
 * A function or class that can be named, passed around and extended, but not used.
 * @param {string} what such as `fs.watch`
 * @returns {any}
 */
function unmodelledFunction(what) {
  const stub = Object.defineProperty(function () {}, 'name', { value: what });
  return new Proxy(stub, refuseUse);
}

/**
 * Adds functions that are unsupported once called or constructed.
 * @template {object} T
 * @param {T} target
 * @param {string} owner the target's name in messages; empty for globals
 * @param {readonly string[]} names
 * @returns {T}
 */
function unmodelled(target, owner, names) {
  for (const name of names) {
    const value = unmodelledFunction(owner ? `${owner}.${name}` : name);
    Object.defineProperty(target, name, {
      value,
      configurable: true,
      enumerable: true,
      writable: true,
    });
  }
  return target;
}

/**
 * Adds properties that are unsupported once read. They are not enumerable, so that copying or
 * printing the target is not a use.
 * @template {object} T
 * @param {T} target
 * @param {string} owner the target's name in messages; empty for globals
 * @param {readonly string[]} names
 * @returns {T}
 */
function unmodelledValues(target, owner, names) {
  for (const name of names) {
    Object.defineProperty(target, name, {
      configurable: true,
      get: () => host.unsupported(owner ? `${owner}.${name}` : name),
      set(value) {
        Object.defineProperty(this, name, { value, configurable: true, writable: true });
      },
    });
  }
  return target;
}

module.exports = { unmodelled, unmodelledFunction, unmodelledObject, unmodelledValues };
