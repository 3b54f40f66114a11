// Deep equality, loose and strict, as assert and util define it.

const types = require('./types.js');
const { bytesIn } = require('./views.js');

/** @typedef {(a: any, b: any) => boolean} Equal */

/** @param {unknown} value */
const isComposite = (value) => typeof value === 'object' && value !== null;

/** @type {Equal} */
// oxlint-disable-next-line eqeqeq -- this is the comparison that assert.equal is defined by
const isLooselyEqual = (a, b) => a == b || (Number.isNaN(a) && Number.isNaN(b));

/**
 * Whether each item of one list has its own equal in the other.
 * @param {unknown[]} these
 * @param {unknown[]} those
 * @param {Equal} equal
 */
function pairUp(these, those, equal) {
  if (these.length !== those.length) return false;
  return these.every((item) => {
    const at = those.findIndex((other) => equal(item, other));
    return at >= 0 && those.splice(at, 1).length > 0;
  });
}

/**
 * Compares what two objects of one kind hold apart from their enumerable properties.
 * @type {(a: any, b: any, equal: Equal) => boolean}
 */
function haveEqualContents(a, b, equal) {
  if (Array.isArray(a) || types.isTypedArray(a)) return a.length === b.length;
  if (a instanceof Error)
    return ['name', 'message', 'cause', 'errors'].every((key) =>
      equal(Reflect.get(a, key), b[key]),
    );
  if (types.isDate(a) || types.isBoxedPrimitive(a)) return Object.is(a.valueOf(), b.valueOf());
  if (types.isRegExp(a)) return String(a) === String(b) && a.lastIndex === b.lastIndex;
  if (types.isMap(a) || types.isSet(a)) return pairUp([...a], [...b], equal);
  if (types.isAnyArrayBuffer(a)) return equal(new Uint8Array(a), new Uint8Array(b));
  if (a instanceof DataView) return equal(bytesIn(a), bytesIn(b));
  return Object.prototype.toString.call(a) !== '[object URL]' || a.href === b.href;
}

/**
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {boolean} strict
 */
function isDeepEqual(actual, expected, strict) {
  /** @type {[object, object][]} */
  const underWay = [];
  const { propertyIsEnumerable, toString } = Object.prototype;
  /** @param {object} value */
  const keysOf = (value) =>
    strict
      ? Reflect.ownKeys(value).filter((key) => propertyIsEnumerable.call(value, key))
      : Object.keys(value);

  /** @type {Equal} */
  function equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isComposite(a) || !isComposite(b)) {
      return !strict && !isComposite(a) && !isComposite(b) && isLooselyEqual(a, b);
    }
    if (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if (toString.call(a) !== toString.call(b)) return false;
    if (underWay.some(([left, right]) => left === a && right === b)) return true;
    underWay.push([a, b]);
    const keys = keysOf(a);
    const result =
      keys.length === keysOf(b).length &&
      haveEqualContents(a, b, equal) &&
      keys.every(
        (key) =>
          propertyIsEnumerable.call(b, key) && equal(Reflect.get(a, key), Reflect.get(b, key)),
      );
    underWay.pop();
    return result;
  }
  return equal(actual, expected);
}

module.exports = { isDeepEqual, isLooselyEqual };
