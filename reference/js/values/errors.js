// Node's coded errors, and the argument checks that throw them.

/**
 * @param {ErrorConstructor} Base
 * @param {string} code
 * @param {string} message
 * @returns {Error & { code: string }}
 */
function codedError(Base, code, message) {
  const error = Object.assign(new Base(message), { code });
  const toString = () => `${error.name} [${code}]: ${error.message}`;
  const stack = [toString(), ...stackFrames(error)].join('\n');
  return Object.defineProperties(error, {
    stack: { value: stack, configurable: true, writable: true },
    toString: { value: toString, configurable: true, writable: true },
  });
}

/**
 * The "at" lines of a stack, whether or not the engine put a heading above them.
 * @param {{ stack?: unknown }} error
 */
function stackFrames(error) {
  return String(error.stack)
    .split('\n')
    .filter((line) => line.startsWith('    at '));
}

/**
 * @param {unknown} value
 * @param {object} [options]
 * @returns {string}
 */
function show(value, options) {
  return require('./inspect/index.js').inspect(value, options);
}

/** @param {any} value */
function describeReceived(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const name = value.constructor?.name;
    return name ? `an instance of ${name}` : show(value, { depth: -1 });
  }
  const isLong = typeof value === 'string' && value.length > 28;
  return `type ${typeof value} (${show(isLong ? `${value.slice(0, 25)}...` : value)})`;
}

/** @param {string[]} words */
function alternatives(words) {
  if (words.length < 3) return words.join(' or ');
  return `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;
}

/** @param {string[]} expected names of types, names of classes, and anything else */
function describeExpected(expected) {
  const classes = expected.filter((word) => /^(?!Function$|Object$)[A-Z]\w*$/.test(word));
  const types = expected.filter((word) => /^([a-z]+|Function|Object)$/.test(word));
  const others = expected.filter((word) => !classes.includes(word) && !types.includes(word));
  const parts = [];
  if (types.length > 0) {
    const lead = types.length > 1 ? 'one of type' : 'of type';
    parts.push(`${lead} ${alternatives(types).toLowerCase()}`);
  }
  if (classes.length > 0) parts.push(`an instance of ${alternatives(classes)}`);
  if (others.length > 0) parts.push(`an ${alternatives(others)}`);
  return parts.join(' or ');
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string | string[]} expected such as `'function'` or `['string', 'Buffer']`
 * @param {unknown} actual
 */
function ERR_INVALID_ARG_TYPE(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const wanted = describeExpected([expected].flat());
  const message = `The ${subject} must be ${wanted}. Received ${describeReceived(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function ERR_INVALID_ARG_VALUE(name, value, reason = 'is invalid') {
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${show(value)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * @param {string} name
 * @param {string} range such as `>= 0`
 * @param {unknown} actual
 */
function ERR_OUT_OF_RANGE(name, range, actual) {
  const isHuge = Number.isInteger(actual) && Math.abs(Number(actual)) > 2 ** 32;
  const received = isHuge ? String(actual).replace(/\B(?=(\d{3})+$)/g, '_') : show(actual);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {string[]} names */
function ERR_MISSING_ARGS(...names) {
  const list = names.map((name) => `"${name}"`).join(' and ');
  const noun = names.length > 1 ? 'arguments' : 'argument';
  return codedError(TypeError, 'ERR_MISSING_ARGS', `The ${list} ${noun} must be specified`);
}

/** @param {string} type */
function ERR_INVALID_THIS(type) {
  return codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);
}

function ERR_ILLEGAL_CONSTRUCTOR() {
  return codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

class AbortError extends Error {
  /** @param {ErrorOptions} [options] */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/** @typedef {(value: any, name: string) => void} Validator */

/**
 * @param {string} type
 * @returns {Validator}
 */
const typeValidator = (type) => (value, name) => {
  if (typeof value !== type) throw ERR_INVALID_ARG_TYPE(name, type, value);
};

/** @type {Validator} */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw ERR_INVALID_ARG_TYPE(name, 'Object', value);
  }
}

/**
 * @param {any} value
 * @param {string} name
 * @param {number} [min]
 */
function validateNumber(value, name, min) {
  if (typeof value !== 'number') throw ERR_INVALID_ARG_TYPE(name, 'number', value);
  if (min !== undefined && !(value >= min)) throw ERR_OUT_OF_RANGE(name, `>= ${min}`, value);
}

/**
 * @param {any} value
 * @param {string} name
 */
function validateInteger(
  value,
  name,
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
) {
  validateNumber(value, name);
  if (!Number.isInteger(value)) throw ERR_OUT_OF_RANGE(name, 'an integer', value);
  if (value < min || value > max) throw ERR_OUT_OF_RANGE(name, `>= ${min} && <= ${max}`, value);
}

/**
 * Allows `undefined`, since every signal is optional.
 * @type {Validator}
 */
function validateAbortSignal(value, name) {
  if (value === undefined) return;
  if (value === null || typeof value !== 'object' || !('aborted' in value)) {
    throw ERR_INVALID_ARG_TYPE(name, 'AbortSignal', value);
  }
}

module.exports = {
  AbortError,
  ERR_ILLEGAL_CONSTRUCTOR,
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE,
  ERR_INVALID_THIS,
  ERR_MISSING_ARGS,
  ERR_OUT_OF_RANGE,
  codedError,
  stackFrames,
  validateAbortSignal,
  validateBoolean: typeValidator('boolean'),
  validateFunction: typeValidator('function'),
  validateInteger,
  validateNumber,
  validateObject,
  validateString: typeValidator('string'),
};
