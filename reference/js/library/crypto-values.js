// The parts of `crypto` that use no pool job.

const { signed } = require('../host/signatures.js');
const { Buffer } = require('./buffer.js');
const { unmodelled } = require('../host/unmodelled.js');
const { bytesIn, call, countOf, inputOf, outputOf } = require('./service.js');

/** A hash, or with a key an HMAC. */
class Hash {
  #algorithm;
  #key;
  /** @type {Uint8Array[] | undefined} */
  #pieces = [];

  /**
   * @param {string} algorithm
   * @param {string | Uint8Array} [key]
   */
  constructor(algorithm, key) {
    // An algorithm that is not modelled is refused where Node would refuse an unknown one.
    call('crypto.hash', algorithm, '');
    this.#algorithm = algorithm;
    this.#key = key === undefined ? undefined : Buffer.from(key);
  }

  #unfinished() {
    return this.#pieces ?? host.unsupported('using a hash after its digest');
  }

  /**
   * @param {unknown} data
   * @param {string} [encoding]
   */
  update(data, encoding) {
    this.#unfinished().push(Buffer.from(inputOf(data, 'data', encoding)));
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    const data = Buffer.concat(this.#unfinished());
    this.#pieces = undefined;
    const service = this.#key === undefined ? 'crypto.hash' : 'crypto.hmac';
    return outputOf(call(service, this.#algorithm, data, this.#key), encoding);
  }
}

signed(Hash.prototype, 'Hash', { digest: 'encoding?', update: 'string|view|wrong? encoding?' });

unmodelled(Hash.prototype, 'Hash', [
  'copy',
  'end',
  'on',
  'once',
  'pipe',
  'read',
  'setEncoding',
  'write',
]);

/**
 * @param {ArrayBufferView} a
 * @param {ArrayBufferView} b
 */
function areEqual(a, b) {
  const areAlike = ArrayBuffer.isView(a) && ArrayBuffer.isView(b) && a.byteLength === b.byteLength;
  if (!areAlike) host.unsupported('crypto.timingSafeEqual with arguments that Node refuses');
  return Buffer.compare(bytesIn(a), bytesIn(b)) === 0;
}

/**
 * @param {(size: number) => any} randomBytes
 * @param {any[]} args
 */
function randomInt(randomBytes, args) {
  if (typeof args.at(-1) === 'function') host.unsupported('crypto.randomInt with a callback');
  const [least, limit] = args.length < 2 ? [0, args[0]] : args;
  const range = countOf(limit - countOf(least, 'a minimum', -Infinity), 'a range', 1);
  const drawn = randomBytes(6).reduce(
    (/** @type {number} */ sum, /** @type {number} */ byte) => sum * 256 + byte,
  );
  return least + (drawn % range);
}

/** @param {any} bytes a Buffer of 16 random bytes */
function uuidOf(bytes) {
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

module.exports = { Hash, areEqual, randomInt, uuidOf };
