// The engine's own Promise, which built-ins keep using when a program replaces the global.

const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);

/** Node's modules keep the original in some places and call the program's in others. */
function expectPlainPromises() {
  const { prototype } = NativePromise;
  if (prototype.then !== host.promiseThen || prototype.constructor !== NativePromise) {
    host.unsupported("a built-in's promise while Promise.prototype is changed");
  }
}

/**
 * `Promise.withResolvers`, which older profiles lack.
 * @returns {PromiseWithResolvers<any>}
 */
function deferred() {
  expectPlainPromises();
  const parts = /** @type {PromiseWithResolvers<any>} */ ({});
  parts.promise = new NativePromise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

module.exports = { NativePromise, deferred, expectPlainPromises };
