// Calls to the Rust services, and the conversions that all the I/O modules need.

const { inPool } = require('../loop/handles.js');

/** @typedef {(...args: any[]) => any} Callback */

const { toString: sourceOf } = Function.prototype;

/** @param {any} data */
function latched(data) {
  return data?.unsupported === undefined ? data : host.unsupported(data.unsupported);
}

/**
 * @param {string} name
 * @param {unknown[]} args
 */
const call = (name, ...args) => latched(host.call(name, ...args));

/**
 * @param {string} label what the program called
 * @param {string} name
 * @param {unknown[]} args
 * @param {(data: any) => void} done
 */
function submit(label, name, args, done) {
  return inPool(label, name, args, lending(label, args, done), false);
}

/**
 * A job reads its buffers at any time until it calls back, and the loop reads them at once.
 * @type {(label: string, args: unknown[], done: (data: any) => void) => (data: unknown) => void}
 */
function lending(label, args, done) {
  const lent = args.filter((arg) => arg instanceof Uint8Array);
  const contents = () => lent.map((bytes) => host.fingerprint(bytes)).join();
  const before = contents();
  return (data) => {
    if (contents() !== before) host.uses(`a buffer that changes while ${label} has it`);
    done(latched(data));
  };
}

/**
 * As `submit`, for a result that Node passes through ticks or promises of its own. They are over
 * before the program can queue any, so their number matters only beside those that a throw left.
 * @type {typeof submit}
 */
function submitIndirect(label, name, args, done) {
  const finish = (/** @type {unknown} */ data) => {
    if (host.hasLeftovers()) {
      host.doubt(
        'result-among-leftovers',
        `the order of ${label} among ticks and microtasks that a throw left behind`,
      );
    }
    done(data);
  };
  return inPool(label, name, args, lending(label, args, finish), true);
}

/**
 * Whether a callback cannot see what it is given. Making a Buffer for it would be a waste, and a
 * random one would cost a second execution.
 * @param {Callback} callback
 */
const isBlind = (callback) => callback.length === 0 && sourceOf.call(callback).startsWith('() =>');

/**
 * Throws what today's Node does. The errors of older versions are not modelled.
 * @param {string} name
 * @param {string | string[]} expected
 * @param {unknown} actual
 * @returns {never}
 */
function wrongType(name, expected, actual) {
  if (host.node.major < 18) host.unsupported(`this Node's error for a wrong "${name}"`);
  throw require('../values/errors.js').ERR_INVALID_ARG_TYPE(name, expected, actual);
}

/**
 * @param {any} value
 * @returns {Callback}
 */
function callbackOf(value, name = 'callback') {
  return typeof value === 'function' ? value : wrongType(name, 'function', value);
}

/**
 * @param {any} value
 * @param {string} what
 * @returns {number}
 */
function countOf(value, what, least = 0) {
  const isValid = Number.isSafeInteger(value) && value >= least;
  return isValid ? value : host.unsupported(`${what} of ${String(value)}`);
}

/** @type {(view: ArrayBufferView) => Uint8Array<ArrayBuffer>} */
const bytesIn = (view) => require('../values/views.js').bytesIn(view);

/** @param {unknown} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

/**
 * Input for a service, which takes text as UTF-8.
 * @param {unknown} data
 * @param {string} name
 * @param {unknown} [encoding]
 * @returns {string | Uint8Array}
 */
function inputOf(data, name, encoding) {
  if (ArrayBuffer.isView(data)) return bytesIn(data);
  if (typeof data !== 'string') {
    return wrongType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  if (encoding === 'hex' && data.length % 2 === 1) host.unsupported('hex text of an odd length');
  if (!encoding || isUtf8(encoding)) return data.toWellFormed();
  return require('./buffer.js').Buffer.from(data, encoding);
}

/**
 * A Buffer, or text if an encoding is given.
 * @param {Uint8Array} bytes
 * @param {unknown} [encoding]
 */
function outputOf(bytes, encoding) {
  const { Buffer } = require('./buffer.js');
  const plain = bytesIn(bytes);
  const buffer = Buffer.from(plain.buffer, plain.byteOffset, plain.length);
  return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

/**
 * Refuses the options that would change an order or a result in a way that is not modelled.
 * @param {any} options
 * @param {string[]} names
 */
function refuseOptions(options, names) {
  for (const name of names) if (options?.[name]) host.unsupported(`the option "${name}"`);
}

/**
 * Makes `util.promisify` give an object with these fields, for a callback with several results.
 * @template {Callback} T
 * @param {T} original
 * @param {string[]} fields
 * @returns {T}
 */
function promisifiesTo(original, fields) {
  /** @type {Callback} */
  const value = (...args) =>
    new (require('../host/intrinsics.js').NativePromise)(
      (/** @type {Callback} */ resolve, /** @type {Callback} */ reject) => {
        original(...args, (/** @type {unknown} */ error, /** @type {unknown[]} */ ...results) => {
          if (error) reject(error);
          else if (results.length < 2) resolve(results[0]);
          else resolve(Object.fromEntries(fields.map((field, at) => [field, results[at]])));
        });
      },
    );
  return Object.defineProperty(original, Symbol.for('nodejs.util.promisify.custom'), { value });
}

module.exports = {
  bytesIn,
  call,
  callbackOf,
  countOf,
  inputOf,
  isBlind,
  isUtf8,
  outputOf,
  promisifiesTo,
  refuseOptions,
  submit,
  submitIndirect,
  wrongType,
};
