// Text from bytes that arrive in pieces, which may end inside a character.

const { outputOf } = require('../service.js');
const { coded } = require('./failures.js');

/** @type {Record<string, string | undefined>} */
const NAMES = {
  ascii: 'ascii',
  binary: 'latin1',
  hex: 'hex',
  latin1: 'latin1',
  'utf-8': 'utf8',
  utf8: 'utf8',
};

/** How many bytes at the end begin a UTF-8 character that is not whole. */
function unfinished(/** @type {Uint8Array} */ bytes) {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const leadingOnes = Math.clz32(~bytes[bytes.length - back] << 24);
    if (leadingOnes !== 1) return leadingOnes > back && leadingOnes <= 4 ? back : 0;
  }
  return 0;
}

class Decoder {
  #held = new Uint8Array(0);

  /** @param {unknown} name */
  constructor(name) {
    const lower = String(name || 'utf8').toLowerCase();
    if (!require('../../values/encodings.js').isEncoding(lower)) {
      throw coded('ERR_UNKNOWN_ENCODING', String(name));
    }
    this.encoding = NAMES[lower] ?? host.unsupported(`reading a socket as ${lower}`);
  }

  /** @type {(piece: Uint8Array | string) => string} */
  decode(piece) {
    if (typeof piece === 'string') return piece;
    const bytes = this.#held.length > 0 ? Uint8Array.from([...this.#held, ...piece]) : piece;
    const whole = bytes.length - (this.encoding === 'utf8' ? unfinished(bytes) : 0);
    this.#held = Uint8Array.from(bytes.subarray(whole));
    return outputOf(bytes.subarray(0, whole), this.encoding);
  }

  /** @returns {string} */
  finish() {
    const rest = this.#held;
    this.#held = new Uint8Array(0);
    return outputOf(rest, this.encoding);
  }
}

module.exports = { Decoder };
