// The engine's own Promise, which built-ins keep using when a program replaces the global.

const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);

/**
 * `Promise.withResolvers`, which older profiles lack.
 * @returns {PromiseWithResolvers<any>}
 */
function deferred() {
  const parts = /** @type {PromiseWithResolvers<any>} */ ({});
  parts.promise = new NativePromise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

module.exports = { NativePromise, deferred };
