// The engine's own Promise, which built-ins keep using when a program replaces the global.

const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);

module.exports = { NativePromise };
