// TextEncoder and TextDecoder, for UTF-8.

const { expect, signed } = require('../host/signatures.js');
const { utf8 } = require('../values/encodings.js');
const { bytesIn } = require('../values/views.js');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return utf8.encode(`${text}`);
  }

  /** @type {(text: string, target: Uint8Array) => { read: number, written: number }} */
  encodeInto(text, target) {
    const result = { read: 0, written: 0 };
    for (const character of text) {
      const bytes = utf8.encode(character);
      if (result.written + bytes.length > target.length) break;
      target.set(bytes, result.written);
      result.read += character.length;
      result.written += bytes.length;
    }
    return result;
  }
}

class TextDecoder {
  #keepsMark;

  /** @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options] */
  constructor(label = 'utf-8', options = undefined) {
    expect('TextDecoder', [label, options], 'string options?');
    if (!/^utf-?8$/i.test(label)) host.unsupported(`TextDecoder for ${label}`);
    if (options?.fatal) host.unsupported('the fatal option of TextDecoder');
    this.#keepsMark = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return 'utf-8';
  }

  get fatal() {
    return false;
  }

  get ignoreBOM() {
    return this.#keepsMark;
  }

  /** @type {(input?: ArrayBuffer | ArrayBufferView, options?: { stream?: boolean }) => string} */
  decode(input = new ArrayBuffer(0), options = undefined) {
    if (options?.stream) host.unsupported('the stream option of TextDecoder');
    const bytes = ArrayBuffer.isView(input) ? bytesIn(input) : new Uint8Array(input);
    const text = utf8.decode(bytes);
    return this.#keepsMark ? text : text.replace(/^\ufeff/, '');
  }
}

signed(TextEncoder.prototype, 'TextEncoder', { encodeInto: 'string bytes' });
signed(TextDecoder.prototype, 'TextDecoder', { decode: 'view|arrayBuffer? options?' });

module.exports = { TextDecoder, TextEncoder };
