// util.format, which is also how the console turns its arguments into a line.

/** @typedef {(value: unknown, options?: object) => string} Show */

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/**
 * Whether `%s` should call the value's `toString`, because the program wrote it.
 * @param {any} value
 */
function hasOwnWording(value) {
  const isWritten = (/** @type {unknown} */ method) =>
    typeof method === 'function' &&
    !Function.prototype.toString.call(method).includes('[native code]');
  return isWritten(value.toString) || isWritten(value[Symbol.toPrimitive]);
}

/** @param {unknown} value */
function toJson(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
    throw error;
  }
}

/**
 * Whether every runtime shows all of the value, in the same words.
 * @param {any} value
 * @returns {boolean}
 */
function isPlainData(value, depth = 0) {
  if (typeof value === 'string') return value.length <= 1000 && !/[\p{C}'"`\\]/u.test(value);
  if (!isObject(value)) return typeof value !== 'symbol';
  const isArray = Array.isArray(value);
  const keys = Reflect.ownKeys(value).filter((key) => !isArray || key !== 'length');
  /** @type {(key: string | symbol, index: number) => boolean} */
  const isPlainMember = (key, index) => {
    const member = Object.getOwnPropertyDescriptor(value, key);
    const isPlainKey = isArray ? key === String(index) : /^\w+$/.test(key.toString());
    return (
      isPlainKey &&
      !!member?.enumerable &&
      'value' in member &&
      isPlainData(member.value, depth + 1)
    );
  };
  return (
    depth <= 2 &&
    Object.getPrototypeOf(value) === (isArray ? Array : Object).prototype &&
    keys.length <= 100 &&
    (!isArray || keys.length === value.length) &&
    keys.every(isPlainMember)
  );
}

/** @type {Record<string, (value: any, show: Show) => string>} */
const SPECIFIERS = {
  s(value, show) {
    if (typeof value === 'number' || typeof value === 'bigint') return show(value);
    const isInspected = typeof value === 'object' && value !== null && !hasOwnWording(value);
    return isInspected ? show(value, { depth: 0 }) : String(value);
  },
  d(value, show) {
    if (typeof value === 'symbol') return 'NaN';
    return show(typeof value === 'bigint' ? value : Number(value));
  },
  i: (value, show) => show(typeof value === 'bigint' ? value : parseInt(String(value))),
  f: (value, show) => show(parseFloat(String(value))),
  j: toJson,
  o: (value, show) => show(value, { showHidden: true, depth: 4 }),
  O: (value, show) => show(value),
  c: () => '',
};

/**
 * @param {unknown[]} args
 * @param {object} [inspectOptions]
 * @returns {{ text: string, loose: Loose }}
 */
function formatLine(args, inspectOptions) {
  /** @type {Loose} */
  let loose = false;
  /** @type {Show} */
  function show(value, options) {
    if (!isObject(value) && typeof value !== 'string') {
      return require('./inspect/primitives.js').showScalar(value);
    }
    if (loose !== true) loose = !inspectOptions && !options && isPlainData(value) ? 'layout' : true;
    return require('./inspect/index.js').inspect(value, { ...inspectOptions, ...options });
  }

  const rest = args.slice();
  const words = [];
  if (typeof args[0] === 'string' && args.length > 1) {
    rest.shift();
    const filled = args[0].replace(/%([%sdifjoOc])/g, (whole, letter) => {
      if (letter === '%') return '%';
      if (rest.length === 0) return whole;
      const value = rest.shift();
      // Bun and Deno cut a fraction off at `%d`, so only the plainest cases are strict.
      const isPlain = letter === 's' ? !isObject(value) : letter === 'd' && Number.isInteger(value);
      if (!isPlain) loose = true;
      return SPECIFIERS[letter](value, show);
    });
    words.push(filled);
  }
  for (const value of rest) words.push(typeof value === 'string' ? value : show(value));
  return { text: words.join(' '), loose };
}

module.exports = { formatLine };
