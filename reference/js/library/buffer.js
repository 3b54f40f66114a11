// The buffer module.

const { expect, refuse, signed } = require('../host/signatures.js');
const { unmodelled, unmodelledValues } = require('../host/unmodelled.js');

const errors = () => require('../values/errors.js');
/** @param {string} [name] */
const codecOf = (name) => require('../values/encodings.js').codecOf(name);

const { major } = host.node;
/** The most that the engine can hold. */
const MOST_BYTES = 2 ** 31 - 1;
const LENGTHS_SINCE = [
  [22, Number.MAX_SAFE_INTEGER],
  [15, 2 ** 32],
  [14, 2 ** 32 - 1],
];
const MAX_LENGTH = LENGTHS_SINCE.find(([since]) => major >= since)?.[1] ?? MOST_BYTES;
const INSPECT_MAX_BYTES = 50;
const NEVER_POOLED_BYTES = 32 << 10;

/**
 * @param {any} value a string, a byte or bytes
 * @param {string} [encoding]
 * @returns {Uint8Array}
 */
function bytesOf(value, encoding) {
  if (typeof value === 'string') return codecOf(encoding).encode(value);
  return value instanceof Uint8Array ? value : Uint8Array.of(value);
}

/** @type {(a: Uint8Array, b: Uint8Array, names?: string[]) => number} */
function compare(a, b, names = ['source', 'otherBuffer']) {
  for (const [i, each] of [a, b].entries()) {
    if (!(each instanceof Uint8Array)) {
      throw errors().ERR_INVALID_ARG_TYPE(names[i], ['Buffer', 'Uint8Array'], each);
    }
  }
  const at = a.findIndex((byte, i) => byte !== b[i]);
  return Math.sign(at < 0 || at >= b.length ? a.length - b.length : a[at] - b[at]);
}

/**
 * @param {Uint8Array} bytes
 * @param {1 | -1} step
 * @param {any[]} args a value, then an offset, an encoding or both
 */
function search(bytes, step, [value, ...rest]) {
  const [offset, encoding] = typeof rest[0] === 'string' ? [undefined, rest[0]] : rest;
  const needle = bytesOf(value, encoding);
  if (needle.length === 0) refuse('a search in a buffer', [value, ...rest]);
  const last = bytes.length - needle.length;
  const origin = offset < 0 ? offset + bytes.length : offset;
  let at = step > 0 ? Math.max(origin ?? 0, 0) : Math.min(origin ?? last, last);
  for (; at >= 0 && at <= last; at += step) {
    const start = at;
    if (needle.every((byte, i) => bytes[start + i] === byte)) return at;
  }
  return -1;
}

/** The class behind `Buffer`, which itself can be called without `new`. */
class Bytes extends Uint8Array {
  /** @param {string} [encoding] */
  toString(encoding, start = 0, end = this.length) {
    return codecOf(encoding).decode(this.subarray(Math.max(start, 0), Math.max(end, 0)));
  }

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return compare(this, other) === 0;
  }

  /** @type {(other: Uint8Array, ...ranges: number[]) => number} */
  compare(other, ...[otherStart, otherEnd, start, end]) {
    return compare(this.subarray(start, end), other?.subarray?.(otherStart, otherEnd) ?? other);
  }

  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, start = 0, end = this.length) {
    if (start > this.length) refuse('buffer.copy', [target, targetStart, start]);
    const part = this.subarray(start, end).subarray(0, Math.max(target.length - targetStart, 0));
    if (part.length > 0) target.set(part, targetStart);
    return part.length;
  }

  /** @type {(start?: number, end?: number) => Uint8Array<ArrayBuffer>} */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @type {(text: string, ...rest: any[]) => number} */
  write(text, ...rest) {
    const encoding = rest.find((arg) => typeof arg === 'string');
    const [offset = 0, length = Infinity] = rest.filter((arg) => typeof arg === 'number');
    errors().validateInteger(offset, 'offset', 0, this.length);
    if (length !== Infinity) errors().validateInteger(length, 'length', 0, this.length);
    const bytes = bytesOf(text, encoding);
    let count = Math.min(bytes.length, length, this.length - offset);
    // A character is written whole or not at all.
    if (codecOf(encoding) === codecOf()) while (bytes[count] >> 6 === 0b10) count--;
    this.set(bytes.subarray(0, count), offset);
    return count;
  }

  /** @type {(value: any, ...rest: any[]) => this} */
  fill(value, ...rest) {
    const pattern = bytesOf(
      value,
      rest.find((arg) => typeof arg === 'string'),
    );
    const [start = 0, end = this.length] = rest.filter((arg) => typeof arg === 'number');
    const skipsStart = rest[0] === undefined && typeof rest[1] === 'number';
    if (skipsStart || end > this.length || (pattern.length === 0 && value !== ''))
      refuse('buffer.fill', [value, ...rest]);
    if (pattern.length <= 1) return super.fill(pattern[0] ?? 0, start, end);
    for (let at = start; at < end; at++) this[at] = pattern[(at - start) % pattern.length];
    return this;
  }

  /** @param {any[]} args */
  indexOf(...args) {
    return search(this, 1, args);
  }

  /** @param {any[]} args */
  lastIndexOf(...args) {
    return search(this, -1, args);
  }

  /** @param {any[]} args */
  includes(...args) {
    return search(this, 1, args) >= 0;
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return `<Buffer ${require('../values/inspect/shapes.js').showBytes(this, INSPECT_MAX_BYTES)}>`;
  }
}

const NUMBER_FORMATS =
  'Int8 UInt8 Uint8 Int16 UInt16 Uint16 Int32 UInt32 Uint32 BigInt64 BigUInt64 BigUint64 Float Double ' +
  'Int UInt Uint';
const prototype = /** @type {any} */ (Bytes.prototype);
for (const format of NUMBER_FORMATS.split(' ')) {
  for (const order of format.endsWith('8') ? [''] : ['LE', 'BE']) {
    for (const verb of /** @type {const} */ (['read', 'write'])) {
      prototype[verb + format + order] = function (/** @type {any[]} */ ...args) {
        const value = verb === 'read' ? '' : format.startsWith('Big') ? 'bigint ' : 'number ';
        expect(`buffer.${verb}${format}${order}`, args, `${value}count? count?`);
        return require('./buffer-numbers.js')[verb](this, format, order === 'LE', args);
      };
    }
  }
}
const UNMODELLED_METHODS = 'ascii base64 base64url hex latin1 ucs2 utf8'
  .split(' ')
  .flatMap((encoding) => [`${encoding}Slice`, `${encoding}Write`])
  .concat('inspect', 'swap16', 'swap32', 'swap64', 'toLocaleString');
for (const name of UNMODELLED_METHODS) prototype[name] = () => host.unsupported(`buffer.${name}`);
unmodelledValues(prototype, 'buffer', ['offset', 'parent']);

// Node cuts small buffers from a shared pool, at a place that depends on its own use of it.
for (const name of ['buffer', 'byteOffset']) {
  Object.defineProperty(prototype, name, {
    configurable: true,
    get() {
      const { placeOf } = require('../values/views.js');
      if (placeOf(this, 'buffer').byteLength < NEVER_POOLED_BYTES) {
        host.doubt('varying-value', `the ${name} of a Buffer that Node may cut from its pool`);
      }
      return placeOf(this, /** @type {any} */ (name));
    },
  });
}

/** @type {(value: any, encodingOrOffset?: any, length?: number) => Bytes} */
function from(value, encodingOrOffset, length) {
  if (typeof value === 'string')
    return new Bytes(
      bytesOf(value, typeof encodingOrOffset === 'string' ? encodingOrOffset : undefined),
    );
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) {
    if ((encodingOrOffset ?? 0) + (length ?? 0) > value.byteLength) {
      host.unsupported('Buffer.from past the end of an ArrayBuffer');
    }
    return new Bytes(/** @type {ArrayBuffer} */ (value), encodingOrOffset, length);
  }
  if (typeof value === 'object' && value?.length !== undefined) return new Bytes(value);
  if (value?.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
  if (value?.buffer) refuse('Buffer.from', [value]);
  const expected = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];
  throw errors().ERR_INVALID_ARG_TYPE('first argument', expected, value);
}

/** @type {(size: number, fill?: unknown, encoding?: string) => Bytes} */
function alloc(size, fill, encoding) {
  if (typeof size !== 'number' || !(size >= 0)) errors().validateNumber(size, 'size', 0);
  if (size > MOST_BYTES) host.unsupported('a buffer of 2 GiB or more');
  const bytes = new Bytes(size);
  return fill === undefined ? bytes : bytes.fill(fill, 0, size, ...(encoding ? [encoding] : []));
}

/** @param {Uint8Array[]} list */
function concat(list, length = list.reduce((sum, part) => sum + part.length, 0)) {
  const whole = new Bytes(list.length === 0 ? 0 : length);
  let at = 0;
  list.forEach((part, i) => {
    if (!(part instanceof Uint8Array)) {
      throw errors().ERR_INVALID_ARG_TYPE(`list[${i}]`, ['Buffer', 'Uint8Array'], part);
    }
    at += prototype.copy.call(part, whole, at);
  });
  return whole;
}

let hasWarned = false;
host.onReset(() => (hasWarned = false));

/** Node spares the packages that a program has installed. */
function warnOfConstructor() {
  if (hasWarned || host.site()?.file.includes('node_modules')) return;
  hasWarned = true;
  const message =
    'Buffer() is deprecated due to security and usability issues. Please use the Buffer.alloc(), ' +
    'Buffer.allocUnsafe(), or Buffer.from() methods instead.';
  require('../loop/lifecycle.js').warn(message, 'DeprecationWarning', 'DEP0005');
}

/** @type {any} */
const Buffer = function Buffer(/** @type {any} */ value, /** @type {any[]} */ ...rest) {
  if (typeof value === 'number' && rest[0] !== undefined) refuse('Buffer', [value, ...rest]);
  warnOfConstructor();
  return statics[typeof value === 'number' ? 'alloc' : 'from'](value, ...rest);
};
Buffer.prototype = prototype;
prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes });
/** @type {any} */
const statics = Object.assign(Buffer, {
  alloc,
  allocUnsafe: (/** @type {number} */ size) => alloc(size),
  allocUnsafeSlow: (/** @type {number} */ size) => alloc(size),
  /** @type {(value: any, encoding?: string) => number} */
  byteLength(value, encoding) {
    if (typeof value !== 'string') return value.byteLength;
    const { length } = bytesOf(value, encoding);
    // For these Node counts the characters, and takes them to be valid.
    const name = encoding?.toLowerCase() ?? '';
    if (name === 'hex') return value.length >>> 1;
    if (name.startsWith('base64') && !/^[\w+/-]*={0,2}$/.test(value))
      refuse('Buffer.byteLength', [value, encoding]);
    return length;
  },
  /** @type {(a: Uint8Array, b: Uint8Array) => number} */
  compare: (a, b) => compare(a, b, ['buf1', 'buf2']),
  concat,
  from,
  isBuffer: (/** @type {unknown} */ value) => value instanceof Bytes,
  isEncoding: (/** @type {unknown} */ name) => require('../values/encodings.js').isEncoding(name),
  of: (/** @type {number[]} */ ...bytes) => new Bytes(bytes),
  poolSize: 8192,
});
unmodelled(Buffer, 'Buffer', ['copyBytesFrom']);

signed(Buffer, 'Buffer', {
  alloc: 'wrong|number $; count number|bytes|string? $; count string? encoding?',
  'allocUnsafe allocUnsafeSlow': 'count $',
  byteLength: 'string encoding?; view|arrayBuffer',
  compare: 'any? any?',
  concat: 'array count?',
  from: 'string encoding|null|number?; arrayBuffer count? count?; view|array|wrong|number?',
});
signed(prototype, 'buffer', {
  compare: 'bytes $',
  copy: 'bytes count? count? count?',
  fill: 'number|bytes|string count? count? $; text encoding? $; text count? count? encoding?',
  'includes indexOf lastIndexOf':
    'text|bytes|count integer? $; text encoding $; text integer? encoding',
  toString: 'encoding? integer? integer?; text $',
  write: 'string count? count? encoding?; string encoding $; string count encoding $',
});

const buffer = {
  Buffer,
  atob: globalThis.atob,
  btoa: globalThis.btoa,
  constants: { MAX_LENGTH },
};
for (const [name, value] of Object.entries({ INSPECT_MAX_BYTES, kMaxLength: MAX_LENGTH })) {
  Object.defineProperty(buffer, name, {
    enumerable: true,
    get: () => value,
    set() {
      host.unsupported(`setting buffer.${name}`);
    },
  });
}
unmodelledValues(buffer, 'buffer', ['kStringMaxLength']);
unmodelled(
  buffer,
  'buffer',
  'Blob File SlowBuffer isAscii isUtf8 resolveObjectURL transcode'.split(' '),
);

module.exports = buffer;
