// What inspect shows of each kind of object, apart from its ordinary properties.

const { counted, quote, showScalar } = require('./primitives.js');

/** @typedef {import('./index.js').Walk} Walk */

/**
 * @typedef {object} Shape
 * @property {string} [base] stands alone, or before the braces if there are properties
 * @property {string} [prefix] stands before the braces, which are always shown
 * @property {ArrayLike<unknown>} [list] gives square brackets, and rows
 * @property {() => string[]} [entries] what comes before the properties
 * @property {(keys: PropertyKey[]) => PropertyKey[]} [keys] changes which properties are shown
 */

/**
 * @typedef {object} Subject
 * @property {any} value
 * @property {string | null} className null if it has no prototype
 * @property {(fallback: string, size?: number) => string} title
 * @property {(inner: unknown) => string} show
 * @property {Walk} walk
 */

/** @param {PropertyKey[]} keys */
const withoutIndices = (keys) =>
  keys.filter((key) => typeof key !== 'string' || !/^(0|[1-9]\d*)$/.test(key));

/**
 * @template T
 * @param {Walk} walk
 * @param {Iterable<T>} iterable
 * @param {(item: T) => string} showItem
 */
function firstItems({ options }, iterable, showItem) {
  const items = [...iterable];
  const shown = items.slice(0, options.maxArrayLength ?? Infinity).map(showItem);
  const lost = items.length - shown.length;
  return lost > 0 ? [...shown, `... ${counted(lost, 'more item')}`] : shown;
}

/** @param {Subject} subject */
function arrayItems({ value, show, walk }) {
  const most = walk.options.maxArrayLength ?? Infinity;
  const shown = [];
  let index = 0;
  while (index < value.length && shown.length < most) {
    if (Object.hasOwn(value, index)) {
      shown.push(show(value[index++]));
    } else {
      const holeStart = index;
      index =
        Object.keys(value)
          .map(Number)
          .find((key) => key > holeStart) ?? Number(value.length);
      shown.push(`<${counted(index - holeStart, 'empty item')}>`);
    }
  }
  const lost = value.length - index;
  return lost > 0 ? [...shown, `... ${counted(lost, 'more item')}`] : shown;
}

/** @type {(subject: Subject) => Shape} */
function functionShape({ value, className }) {
  if (/^class\b[^(]*[{(]/.test(Function.prototype.toString.call(value))) {
    const parent = Object.getPrototypeOf(value)?.name;
    const name = (Object.hasOwn(value, 'name') && value.name) || '(anonymous)';
    return { base: `[class ${name}${parent ? ` extends ${parent}` : ''}]` };
  }
  const kind = className?.endsWith('Function') ? className : 'Function';
  return { base: value.name ? `[${kind}: ${String(value.name)}]` : `[${kind} (anonymous)]` };
}

/** @type {(subject: Subject) => Shape} */
function errorShape({ value, className, walk }) {
  let stack = String(value.stack || Error.prototype.toString.call(value));
  const { name } = value;
  const isNamedAfterKind = typeof name === 'string' && name.endsWith('Error');
  if (isNamedAfterKind && className && stack.split(/[:\n]/, 1)[0] === name) {
    stack =
      (className.includes(name) ? className : `${className} [${name}]`) + stack.slice(name.length);
  }
  const bracketed = stack.includes('\n    at ') ? stack : `[${stack}]`;
  /** @param {PropertyKey} key */
  const isInStack = (key) =>
    (key === 'name' || key === 'message' || key === 'stack') && stack.includes(value[key]);
  const linked = ['cause', 'errors'].filter((key) => Object.hasOwn(value, key));
  return {
    base: bracketed.replaceAll('\n', `\n${' '.repeat(walk.indent)}`),
    keys: (keys) => [...new Set([...keys.filter((key) => !isInStack(key)), ...linked])],
  };
}

/** @type {(subject: Subject) => Shape} */
function promiseShape({ value, title, show }) {
  const [state, result] = host.promiseState(value);
  const mark = state === 'rejected' ? '<rejected> ' : '';
  return {
    prefix: title('Promise'),
    entries: () => [state === 'pending' ? '<pending>' : mark + show(result)],
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {number} most
 */
function showBytes(bytes, most) {
  const hex = Array.from(bytes.subarray(0, most), (byte) => byte.toString(16).padStart(2, '0'));
  if (bytes.length > most) hex.push(`... ${counted(bytes.length - most, 'more byte')}`);
  return hex.join(' ');
}

/** @type {(subject: Subject) => Shape} */
function arrayBufferShape({ value, title, walk }) {
  const bytes = showBytes(new Uint8Array(value), walk.options.maxArrayLength ?? Infinity);
  const label = host.node.major >= 24 ? '[byteLength]' : 'byteLength';
  return {
    prefix: title('ArrayBuffer'),
    entries: () => [`[Uint8Contents]: <${bytes}>`, `${label}: ${value.byteLength}`],
  };
}

/** @type {(subject: Subject) => Shape} */
function boxShape({ value }) {
  const inner = value.valueOf();
  const type = Object(inner).constructor.name;
  const shown = typeof inner === 'string' ? quote(inner) : showScalar(inner);
  return { base: `[${type}: ${shown}]`, keys: withoutIndices };
}

/** @type {(subject: Subject) => Shape} */
function builtInShape(subject) {
  const types = require('../types.js');
  const { value, title, show, walk } = subject;
  if (types.isPromise(value)) return promiseShape(subject);
  if (types.isMap(value)) {
    /** @param {[unknown, unknown]} entry */
    const showEntry = ([key, held]) => `${show(key)} => ${show(held)}`;
    return { prefix: title('Map', value.size), entries: () => firstItems(walk, value, showEntry) };
  }
  if (types.isSet(value)) {
    return { prefix: title('Set', value.size), entries: () => firstItems(walk, value, show) };
  }
  if (types.isTypedArray(value)) {
    const entries = () => firstItems(walk, value, showScalar);
    return { prefix: title('', value.length), list: value, entries, keys: withoutIndices };
  }
  if (types.isDate(value))
    return { base: Number.isNaN(+value) ? 'Invalid Date' : value.toISOString() };
  if (types.isRegExp(value)) return { base: RegExp.prototype.toString.call(value) };
  if (types.isBoxedPrimitive(value)) return boxShape(subject);
  if (types.isAnyArrayBuffer(value)) return arrayBufferShape(subject);
  if (types.isWeakMap(value) || types.isWeakSet(value)) {
    return { prefix: title(''), entries: () => ['<items unknown>'] };
  }
  if (types.isMapIterator(value) || types.isSetIterator(value)) {
    // Its items cannot be read without using it up.
    host.unsupported('printing an iterator of a Map or Set');
  }
  return { prefix: title(types.isModuleNamespaceObject(value) ? 'Module' : 'Object') };
}

/** @type {(subject: Subject) => Shape} */
function shapeOf(subject) {
  const { value, className, title } = subject;
  if (typeof value === 'function') return functionShape(subject);
  const entries = () => arrayItems(subject);
  if (Array.isArray(value)) {
    const prefix = className === 'Array' ? '' : title('Array', value.length);
    return { prefix, list: value, entries, keys: withoutIndices };
  }
  if (value instanceof Error) return errorShape(subject);
  const tag = Object.prototype.toString.call(value);
  if (tag === '[object Arguments]') return { prefix: '[Arguments]' };
  if (tag === '[object Object]') return { prefix: className === 'Object' ? '' : title('Object') };
  return builtInShape(subject);
}

module.exports = { shapeOf, showBytes };
