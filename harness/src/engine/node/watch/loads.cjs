// Hears of each built-in module and native binding when it is loaded, before the program has it.
'use strict';

const { syncBuiltinESMExports } = require('module');

/** @type {string[]} */
const list = /** @type {any} */ (process).moduleLoadList;

/** @type {Map<string, (() => void)[]>} */
const waiting = new Map();

/** @type {(kind: string, name: string) => void} */
let onOther = () => {};

/** @param {string} entry */
function hear(entry) {
  const cut = entry.lastIndexOf(' ');
  const [kind, name] = [entry.slice(0, cut), entry.slice(cut + 1)];
  const actions = kind === 'NativeModule' ? waiting.get(name) : undefined;
  if (!actions) return onOther(kind, name);
  for (const action of actions) action();
  syncBuiltinESMExports();
}

// Node appends to the list, and a new index is set through the prototype.
Object.setPrototypeOf(
  list,
  new Proxy(Array.prototype, {
    set(_, index, value) {
      const own = { value, configurable: true, enumerable: true, writable: true };
      Reflect.defineProperty(list, index, own);
      hear(value);
      return true;
    },
  }),
);

/**
 * @param {string} name
 * @param {() => void} action
 */
function onceLoaded(name, action) {
  if (list.includes(`NativeModule ${name}`)) action();
  else waiting.set(name, [...(waiting.get(name) || []), action]);
}

/** @param {typeof onOther} listener Hears of all that nobody waits for. */
function onOtherLoads(listener) {
  onOther = listener;
}

module.exports = { onOtherLoads, onceLoaded };
