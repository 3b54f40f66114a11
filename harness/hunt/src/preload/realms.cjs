// jest and vitest may run tests in a context with its own `Date` and `Math`. Whoever patches a
// global hears of each here.
'use strict';

/** @type {((realm: any) => void)[]} */
const listeners = [];
const entered = new WeakSet([globalThis]);

/** Calls `listener` with this thread's global, and with each that tests will run in. */
function forEachRealm(/** @type {(realm: any) => void} */ listener) {
  listeners.push(listener);
  listener(globalThis);
}

/** @param {any} realm */
function enterRealm(realm) {
  if (!realm || entered.has(realm)) return;
  entered.add(realm);
  for (const listener of listeners) listener(realm);
}

module.exports = { enterRealm, forEachRealm };
