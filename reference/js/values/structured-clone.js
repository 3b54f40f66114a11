// structuredClone, which is also how a message is copied.

const { signed } = require('../host/signatures.js');
const types = require('./types.js');
const { placeOf } = require('./views.js');

const ERROR_CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @param {unknown} value */
function refusal(value) {
  const name = typeof value === 'object' ? `#<${value?.constructor.name}>` : String(value);
  return new DOMException(`${name} could not be cloned.`, 'DataCloneError');
}

/**
 * A copy of an object that holds no other, or `undefined` if the object may.
 * @param {any} value
 * @param {(inner: any) => any} copy
 */
function copyLeaf(value, copy) {
  if (types.isDate(value)) return new Date(value.getTime());
  if (types.isRegExp(value)) return new RegExp(value.source, value.flags);
  if (types.isBoxedPrimitive(value)) return Object(copy(value.valueOf()));
  if (types.isSharedArrayBuffer(value)) return value;
  if (types.isArrayBuffer(value)) return value.slice(0);
  if (!ArrayBuffer.isView(value)) return undefined;
  const View = Reflect.get(globalThis, Reflect.get(value, Symbol.toStringTag));
  return new View(
    copy(placeOf(value, 'buffer')),
    placeOf(value, 'byteOffset'),
    Reflect.get(value, 'length') ?? value.byteLength,
  );
}

/**
 * The real runtime refuses some of its own objects, and keeps other fields in the rest.
 * @param {object} value
 */
function expectProgramsOwn(value) {
  for (let above = Object.getPrototypeOf(value); above; above = Object.getPrototypeOf(above)) {
    const Class = Object.getOwnPropertyDescriptor(above, 'constructor')?.value;
    if (Class?.fileName?.startsWith('node:')) host.unsupported(`cloning a ${Class.name}`);
  }
}

/** @param {any} value */
function emptyLike(value) {
  if (Array.isArray(value)) return Object.assign([], { length: value.length });
  if (types.isMap(value)) return new Map();
  if (types.isSet(value)) return new Set();
  if (value instanceof DOMException) host.unsupported('cloning a DOMException');
  if (value instanceof Error) {
    const Class = ERROR_CLASSES.find((each) => each.name === value.name) ?? Error;
    return Object.defineProperty(new Class(value.message), 'stack', { value: value.stack });
  }
  const uncloneable = [types.isPromise, types.isWeakMap, types.isWeakSet, types.isGeneratorObject];
  if (uncloneable.some((test) => test(value))) throw refusal(value);
  expectProgramsOwn(value);
  return {};
}

/**
 * @param {unknown} root
 * @param {{ transfer?: Iterable<unknown> }} [options]
 * @returns {any}
 */
function structuredClone(root, options) {
  const copies = new Map();

  /** @type {(value: any) => any} */
  function copy(value) {
    if (typeof value === 'function' || typeof value === 'symbol') throw refusal(value);
    if (typeof value !== 'object' || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const leaf = copyLeaf(value, copy);
    const result = leaf ?? emptyLike(value);
    copies.set(value, result);
    if (leaf) return leaf;
    if (result instanceof Map) for (const [key, held] of value) result.set(copy(key), copy(held));
    else if (result instanceof Set) for (const held of value) result.add(copy(held));
    else if (result instanceof Error) copyCause(value, result);
    else for (const key of Object.keys(value)) result[key] = copy(value[key]);
    return result;
  }

  /** @type {(error: Error, result: Error) => void} */
  function copyCause(error, result) {
    if (!Object.hasOwn(error, 'cause')) return;
    Object.defineProperty(result, 'cause', {
      value: copy(error.cause),
      configurable: true,
      writable: true,
    });
  }

  const result = copy(root);
  for (const moved of options?.transfer ?? []) {
    if (moved instanceof ArrayBuffer) moved.transfer();
    else host.unsupported('transferring anything but an ArrayBuffer');
  }
  return result;
}

module.exports = signed({ structuredClone }, '', { structuredClone: 'any options?' });
