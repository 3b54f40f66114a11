// Our built-in objects have other names and other fields than Node's.

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { isError } = /** @type {any} */ (Error);
const { isView } = ArrayBuffer;

/** @param {any} value */
const isOurFunction = (value) => typeof value === 'function' && value.fileName?.startsWith('node:');

/**
 * Modules and checked functions are proxies. No trap and no getter of the program's is called.
 * @param {any} value
 */
function isBuiltIn(value) {
  for (let holder = value; Object(holder) === holder; holder = getPrototypeOf(holder)) {
    if (host.isProxy(holder)) return true;
    const maker = holder === value ? value : getOwnPropertyDescriptor(holder, 'constructor')?.value;
    if (!host.isProxy(maker) && isOurFunction(maker)) return true;
  }
  return false;
}

/**
 * Notes that the program sees how a value is made. Errors and buffers are made as Node's are.
 * @template T
 * @param {T} value
 */
function looksInto(value) {
  if (!isError(value) && !isView(value) && isBuiltIn(value)) {
    host.uses('looking into a built-in object');
  }
  return value;
}

module.exports = { looksInto };
