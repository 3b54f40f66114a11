// The `crypto` module: key derivation, random values and hashes.

const { signed } = require('../host/signatures.js');
const service = require('./service.js');

const { bytesIn, call, callbackOf, countOf, inputOf, isBlind, outputOf, submit } = service;

/** @typedef {import('./service.js').Callback} Callback */

/** The most memory that `scrypt` takes unless it is told otherwise. */
const SCRYPT_MEMORY = 32 << 20;

/**
 * @param {string} name
 * @param {unknown[]} args
 * @param {Callback} callback
 */
function derive(name, args, callback) {
  submit(name, name, args, (key) => callback(null, isBlind(callback) ? key : outputOf(key)));
}

/** @type {(...args: any[]) => unknown[]} */
function pbkdf2Arguments(password, salt, rounds, length, digest) {
  if (typeof digest !== 'string') service.wrongType('digest', 'string', digest);
  const secrets = [inputOf(password, 'password'), inputOf(salt, 'salt')];
  return [...secrets, countOf(length, 'a key length', 1), countOf(rounds, 'iterations', 1), digest];
}

/** @type {(...args: any[]) => unknown[]} */
function scryptArguments(password, salt, length, options) {
  const cost = countOf(options?.N ?? options?.cost ?? 16384, 'a cost', 2);
  const blockSize = countOf(options?.r ?? options?.blockSize ?? 8, 'a block size', 1);
  const lanes = countOf(options?.p ?? options?.parallelization ?? 1, 'a parallelization', 1);
  const memory = 128 * blockSize * (cost + 2 + lanes);
  if ((cost & (cost - 1)) !== 0 || memory > (options?.maxmem ?? SCRYPT_MEMORY)) {
    host.unsupported('crypto.scrypt with parameters that Node refuses');
  }
  const secrets = [inputOf(password, 'password'), inputOf(salt, 'salt')];
  return [...secrets, countOf(length, 'a key length', 1), cost, blockSize, lanes];
}

/**
 * Fills a buffer, or part of one, on the main thread or in the pool.
 * @param {string} name
 * @param {Uint8Array} span
 * @param {() => unknown} result
 * @param {Callback} [callback]
 */
function fill(name, span, result, callback) {
  if (callback === undefined) {
    span.set(call('crypto.random', span.length));
    return result();
  }
  if (span.length === 0 && host.node.emptyRandomBytesIsSynchronous) {
    callback(null, result());
    return undefined;
  }
  return void submit(name, 'crypto.random', [span.length], (bytes) => {
    span.set(bytes);
    callback(null, result());
  });
}

/** @param {string} name */
function noteChance(name) {
  host.chance(name);
  host.twin();
}

/**
 * @param {unknown} size
 * @param {Callback} [callback]
 */
function randomBytes(size, callback) {
  if (typeof size !== 'number') service.wrongType('size', 'number', size);
  const bytes = new Uint8Array(countOf(size, 'a size'));
  const isUnseen = callback !== undefined && isBlind(callbackOf(callback));
  if (!isUnseen && bytes.length > 0) noteChance('crypto.randomBytes');
  return fill('crypto.randomBytes', bytes, () => (isUnseen ? bytes : outputOf(bytes)), callback);
}

/**
 * @param {any} buffer
 * @param {any[]} args an offset and a size, in elements
 * @param {Callback} [callback]
 */
function randomFill(buffer, [offset = 0, size], callback) {
  if (!ArrayBuffer.isView(buffer)) host.unsupported('crypto.randomFill of anything but a view');
  const unit = /** @type {any} */ (buffer).BYTES_PER_ELEMENT ?? 1;
  const from = countOf(offset, 'an offset') * unit;
  const to = size === undefined ? buffer.byteLength : from + countOf(size, 'a size') * unit;
  if (from > to || to > buffer.byteLength) host.unsupported('filling past the end of a buffer');
  noteChance('crypto.randomFill');
  return fill('crypto.randomFill', bytesIn(buffer).subarray(from, to), () => buffer, callback);
}

const rare = () => require('./crypto-values.js');

/** @type {Record<string, Callback>} */
const members = {
  pbkdf2: (...args) => derive('crypto.pbkdf2', pbkdf2Arguments(...args), callbackOf(args[5])),
  pbkdf2Sync: (...args) => outputOf(call('crypto.pbkdf2', ...pbkdf2Arguments(...args))),
  scrypt(...args) {
    const callback = callbackOf(args.pop());
    derive('crypto.scrypt', scryptArguments(...args), callback);
  },
  scryptSync: (...args) => outputOf(call('crypto.scrypt', ...scryptArguments(...args))),
  randomBytes,
  randomFill: (buffer, ...args) => randomFill(buffer, args.slice(0, -1), callbackOf(args.at(-1))),
  randomFillSync: (buffer, ...args) => randomFill(buffer, args),
  createHash: (algorithm) => new (rare().Hash)(algorithm),
  createHmac: (algorithm, key) => new (rare().Hash)(algorithm, inputOf(key, 'key')),
  timingSafeEqual: (a, b) => rare().areEqual(a, b),
};

if (host.node.major >= 12) members.randomInt = (...args) => rare().randomInt(randomBytes, args);
if (host.node.major >= 18) {
  members.randomUUID = () => rare().uuidOf(randomBytes(16));
  members.getRandomValues = (buffer) => randomFill(buffer, []);
}
if (host.node.major >= 20) {
  members.hash = (algorithm, data, encoding = 'hex') =>
    members.createHash(algorithm).update(data).digest(encoding);
}
if (host.node.major >= 19) {
  const get = () =>
    require('../host/unmodelled.js').unmodelledObject('crypto', {
      __proto__: { constructor: Reflect.get(globalThis, 'Crypto') },
      getRandomValues: members.getRandomValues,
      randomUUID: members.randomUUID,
    });
  Object.defineProperty(members, 'webcrypto', { get });
}

signed(members, 'crypto', {
  createHash: 'string $',
  createHmac: 'string string|view $',
  hash: 'string string|view encoding?',
  pbkdf2: 'string|view string|view count count string function',
  pbkdf2Sync: 'string|view string|view count count string',
  randomBytes: 'count|wrong function?',
  randomFill: 'view function $; view count function $; view count count function $',
  randomFillSync: 'view count? count?',
  randomInt: 'integer integer? $',
  randomUUID: 'options?',
  scrypt:
    'string|view string|view count function $; string|view string|view count options function $',
  scryptSync: 'string|view string|view count options?',
});

module.exports = require('../host/on-demand.js').withStandIns('crypto', members);
