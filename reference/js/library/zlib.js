// The `zlib` module's one-call functions.

const { expect } = require('../host/signatures.js');
const { queueTick } = require('../loop/lifecycle.js');
const { withStandIns } = require('../host/on-demand.js');
const {
  call,
  callbackOf,
  inputOf,
  isBlind,
  outputOf,
  submitIndirect,
  wrongType,
} = require('./service.js');

/** @typedef {import('./service.js').Callback} Callback */

const COMPRESSORS = ['deflate', 'deflateRaw', 'gzip'];
const INPUT = 'string|view|arrayBuffer';
const DEFAULT_LEVEL = 6;

/**
 * @param {unknown} data
 * @param {any} options
 */
function argumentsOf(data, options) {
  const other = Object.keys(options ?? {}).find((name) => name !== 'level');
  if (other) host.unsupported(`zlib's option "${other}"`);
  const { level = -1 } = options ?? {};
  if (!(Number.isInteger(level) && level >= -1 && level <= 9)) host.unsupported('this zlib level');
  if (typeof data !== 'string' && !ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) {
    wrongType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], data);
  }
  const input = data instanceof ArrayBuffer ? new Uint8Array(data) : inputOf(data, 'buffer');
  return [input, level === -1 ? DEFAULT_LEVEL : level];
}

/** @param {{ message: string, errno: number, code: string }} failure */
function errorOf({ message, errno, code }) {
  return Object.assign(new Error(message), { errno, code });
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function resultOf(name, bytes) {
  // Another compressor makes other bytes.
  if (COMPRESSORS.includes(name)) host.twin();
  return outputOf(bytes);
}

/**
 * @param {string} name
 * @returns {Callback}
 */
const pooled =
  (name) =>
  (data, ...rest) => {
    expect(`zlib.${name}`, [data, ...rest], `${INPUT} function $; ${INPUT} options function $`);
    const callback = callbackOf(rest.pop());
    submitIndirect(`zlib.${name}`, `zlib.${name}`, argumentsOf(data, rest[0]), (reply) => {
      // The result comes through a stream's events.
      queueTick(() => {
        if (reply.errno !== undefined) callback(errorOf(reply));
        else callback(null, isBlind(callback) ? reply : resultOf(name, reply));
      });
    });
  };

/**
 * @param {string} name
 * @returns {Callback}
 */
const immediate = (name) => (data, options) => {
  expect(`zlib.${name}Sync`, [data, options], `${INPUT}|wrong options?`);
  const reply = call(`zlib.${name}`, ...argumentsOf(data, options));
  if (reply.errno !== undefined) throw errorOf(reply);
  return resultOf(name, reply);
};

/** @type {Record<string, unknown>} */
const members = {
  constants: withStandIns('zlib.constants', {
    Z_BEST_COMPRESSION: 9,
    Z_BEST_SPEED: 1,
    Z_DEFAULT_COMPRESSION: -1,
    Z_NO_COMPRESSION: 0,
  }),
};
for (const name of [...COMPRESSORS, 'inflate', 'inflateRaw', 'gunzip', 'unzip']) {
  members[name] = pooled(name);
  members[`${name}Sync`] = immediate(name);
}

module.exports = withStandIns('zlib', members);
