// util.types: what kind of built-in object a value is.

const { NativePromise } = require('../host/intrinsics.js');

/** @typedef {(value: any) => boolean} Test */

/** @param {unknown} value */
const tagOf = (value) =>
  typeof value === 'object' || typeof value === 'function'
    ? Object.prototype.toString.call(value).slice(8, -1)
    : '';

/**
 * A method of a built-in class throws on a mere lookalike. Throwing is slow, so it comes last.
 * @param {Function} Class
 * @param {string} member a method or getter that takes no arguments and changes nothing
 * @returns {Test}
 */
function branded(Class, member, name = Class.name) {
  return (value) => {
    if (!(value instanceof Class) && tagOf(value) !== name) return false;
    try {
      const read = Reflect.get(Class.prototype, member, value);
      if (typeof read === 'function') read.call(value);
      return true;
    } catch {
      return false;
    }
  };
}

/** @type {(...tags: string[]) => Test} */
const tagged =
  (...tags) =>
  (value) =>
    tags.includes(tagOf(value));

/** @type {Test} */
const isTypedArray = (value) => ArrayBuffer.isView(value) && !(value instanceof DataView);

const boxes = {
  isBigIntObject: branded(BigInt, 'valueOf'),
  isBooleanObject: branded(Boolean, 'valueOf'),
  isNumberObject: branded(Number, 'valueOf'),
  isStringObject: branded(String, 'valueOf'),
  isSymbolObject: branded(Symbol, 'valueOf'),
};

/** @type {Record<string, Test>} */
const types = {
  ...boxes,
  isAnyArrayBuffer: (value) => types.isArrayBuffer(value) || types.isSharedArrayBuffer(value),
  isArgumentsObject: tagged('Arguments'),
  isArrayBuffer: branded(ArrayBuffer, 'byteLength'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: tagged('AsyncFunction', 'AsyncGeneratorFunction'),
  isBoxedPrimitive: (value) => Object.values(boxes).some((test) => test(value)),
  isCryptoKey: () => false,
  isDataView: branded(DataView, 'buffer'),
  isDate: branded(Date, 'getTime', 'Date'),
  isExternal: () => false,
  isGeneratorFunction: tagged('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: tagged('Generator', 'AsyncGenerator'),
  isKeyObject: () => false,
  isMap: branded(Map, 'size'),
  isMapIterator: tagged('Map Iterator'),
  isModuleNamespaceObject: tagged('Module'),
  isNativeError: (value) => Error.isError(value),
  isPromise: (value) => value instanceof NativePromise,
  isProxy: () => host.unsupported('util.types.isProxy'),
  isRegExp: branded(RegExp, 'source'),
  isSet: branded(Set, 'size'),
  isSetIterator: tagged('Set Iterator'),
  isSharedArrayBuffer: tagged('SharedArrayBuffer'),
  isTypedArray,
  isWeakMap: branded(WeakMap, 'has'),
  isWeakSet: branded(WeakSet, 'has'),
};

const ELEMENT_TYPES =
  'BigInt64 BigUint64 Float16 Float32 Float64 Int8 Int16 Int32 Uint8 Uint8Clamped Uint16 Uint32';
for (const element of ELEMENT_TYPES.split(' ')) {
  types[`is${element}Array`] = (value) => isTypedArray(value) && tagOf(value) === `${element}Array`;
}

module.exports = types;
