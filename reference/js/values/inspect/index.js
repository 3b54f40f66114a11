// util.inspect: walks a value, and writes it as Node does, without colours.

const { layOut } = require('./layout.js');
const { quote, showScalar, showString } = require('./primitives.js');
const { shapeOf } = require('./shapes.js');

const custom = Symbol.for('nodejs.util.inspect.custom');
/** Node cuts a vast text short, by a measure of its own. */
const MOST_EFFORT = 500_000;

const defaultOptions = {
  showHidden: false,
  depth: /** @type {number | null} */ (2),
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: /** @type {number | null} */ (100),
  maxStringLength: /** @type {number | null} */ (10000),
  breakLength: 80,
  compact: /** @type {number | boolean} */ (3),
  sorted: /** @type {boolean | ((a: string, b: string) => number)} */ (false),
  getters: false,
  numericSeparator: false,
};

/**
 * @typedef {object} Walk
 * @property {typeof defaultOptions} options
 * @property {number} indent
 * @property {object[]} ancestors
 * @property {object[]} cycles the objects that hold themselves, numbered from 1
 * @property {number} effort the objects that it has met, each counted by its depth
 * @property {number} lastDepth the depth of the object that was opened last
 */

/** @param {object} value */
function classNameOf(value) {
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const Class = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
    if (Class?.name && Object.prototype.isPrototypeOf.call(Class.prototype ?? {}, value)) {
      return String(Class.name);
    }
  }
  return null;
}

/**
 * @param {any} value
 * @param {string | null} className
 * @param {string} fallback
 * @param {number} [size]
 */
function titleOf(value, className, fallback, size) {
  const sized = `${className ?? fallback}${size === undefined ? '' : `(${size})`}`;
  const name = className === null ? `[${sized}: null prototype]` : sized;
  const tag = value[Symbol.toStringTag];
  const isNews = typeof tag === 'string' && tag !== '' && tag !== (className ?? fallback);
  return isNews ? `${name} [${tag}]` : name;
}

/**
 * @param {PropertyKey} key
 * @param {boolean | undefined} isEnumerable
 */
function showKey(key, isEnumerable) {
  const name = String(key);
  if (!isEnumerable) return `[${name}]`;
  if (typeof key === 'symbol') return host.node.major >= 24 ? name : `[${name}]`;
  return /^[a-zA-Z_]\w*$/.test(name) ? name : quote(name);
}

/**
 * @param {any} owner
 * @param {PropertyKey} key
 * @param {(inner: unknown) => string} show
 */
function showProperty(owner, key, show) {
  const { get, set, value, enumerable } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
  const accessors = [get && 'Getter', set && 'Setter'].filter(Boolean).join('/');
  return `${showKey(key, enumerable)}: ${accessors ? `[${accessors}]` : show(value)}`;
}

/**
 * What the value's own inspect method makes of it, or `undefined` if it has none or declines.
 * @param {Walk} walk
 * @param {any} value
 * @param {number} depth
 * @returns {string | undefined}
 */
function showCustom(walk, value, depth) {
  const { options } = walk;
  const method = options.customInspect ? value[custom] : undefined;
  if (typeof method !== 'function' || value.constructor?.prototype === value) return undefined;
  const depthLeft = options.depth === null ? null : options.depth - depth;
  const result = method.call(value, depthLeft, { ...options, stylize: String }, inspect);
  if (result === value) return undefined;
  if (typeof result === 'string') return result.replaceAll('\n', `\n${' '.repeat(walk.indent)}`);
  return showValue(walk, result, depth);
}

/**
 * @param {Walk} walk
 * @param {any} value
 * @param {number} depth
 * @returns {string}
 */
function showObject(walk, value, depth) {
  const { options } = walk;
  const className = classNameOf(value);
  /** @type {import('./shapes.js').Subject['title']} */
  const title = (fallback, size) => titleOf(value, className, fallback, size);
  /** @param {unknown} inner */
  const show = (inner) => {
    walk.indent += 2;
    const text = showValue(walk, inner, depth + 1);
    walk.indent -= 2;
    return text;
  };
  const shape = shapeOf({ value, className, title, show, walk });
  const { base = '', prefix = '', list } = shape;
  const ownKeys = Reflect.ownKeys(value).filter(
    (key) => options.showHidden || Object.prototype.propertyIsEnumerable.call(value, key),
  );
  const keys = shape.keys?.(ownKeys) ?? ownKeys;
  const open = `${prefix}${prefix && ' '}${list ? '[' : '{'}`;
  const close = list ? ']' : '}';

  const isEmpty = !shape.entries || (list ? list.length : value.size) === 0;
  if (isEmpty && keys.length === 0) return base || open + close;
  if (depth > (options.depth ?? Infinity)) {
    return className === null ? title('Object') : `[${title('Object')}]`;
  }

  walk.ancestors.push(value);
  walk.lastDepth = depth;
  const contents = shape.entries?.() ?? [];
  const entries = [...contents, ...keys.map((key) => showProperty(value, key, show))];
  walk.ancestors.pop();
  if (options.sorted && !list) entries.sort(options.sorted === true ? undefined : options.sorted);

  const cycle = walk.cycles.indexOf(value) + 1;
  const marked = cycle > 0 ? `<ref *${cycle}> ${base}`.trimEnd() : base;
  return layOut(walk, { base: marked, open, close, list }, entries, walk.lastDepth - depth);
}

/** @type {(walk: Walk, value: object) => void} */
function expectPrintable(walk, value) {
  walk.effort += 1 + walk.ancestors.length;
  if (walk.effort > MOST_EFFORT) host.unsupported('printing so many objects at once');
  try {
    Array.isArray(value);
  } catch {
    host.unsupported('printing a revoked proxy');
  }
}

/**
 * @param {Walk} walk
 * @param {any} value
 * @param {number} depth
 * @returns {string}
 */
function showValue(walk, value, depth) {
  if (typeof value === 'string') return showString(walk, value);
  if (Object(value) !== value) return showScalar(value);
  expectPrintable(walk, value);
  require('../../host/reflection.js').looksInto(value);
  const customText = showCustom(walk, value, depth);
  if (customText !== undefined) return customText;
  if (!walk.ancestors.includes(value)) return showObject(walk, value, depth);
  if (!walk.cycles.includes(value)) walk.cycles.push(value);
  return `[Circular *${walk.cycles.indexOf(value) + 1}]`;
}

/**
 * @param {unknown} value
 * @param {object | boolean} [given] options, or `showHidden` in the old form
 * @param {number | null} [depth] of the old form
 * @returns {string}
 */
function inspect(value, given, depth) {
  const options = {
    ...defaultOptions,
    ...(typeof given === 'boolean' ? { showHidden: given } : given),
  };
  if (depth !== undefined) options.depth = depth;
  for (const name of /** @type {const} */ (['getters', 'numericSeparator'])) {
    if (options[name]) host.unsupported(`the ${name} option of util.inspect`);
  }
  return showValue(
    { options, indent: 0, ancestors: [], cycles: [], effort: 0, lastDepth: 0 },
    value,
    0,
  );
}

module.exports = { custom, defaultOptions, inspect };
