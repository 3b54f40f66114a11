// Between text and bytes, in each encoding that a Buffer knows.

/** @typedef {{ encode: (text: string) => Uint8Array, decode: (bytes: Uint8Array) => string }} Codec */

/** How many arguments one call may safely be given. */
const CHUNK = 8192;

/** @param {Uint8Array | Uint16Array} units */
function fromCodeUnits(units) {
  let text = '';
  for (let at = 0; at < units.length; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, undefined, units.subarray(at, at + CHUNK));
  }
  return text;
}

/**
 * @template {Uint8Array | Uint16Array} T
 * @param {string} text
 * @param {T} units
 */
function toCodeUnits(text, units) {
  for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return units;
}

/** @type {Codec} */
const latin1 = {
  encode: (text) => toCodeUnits(text, new Uint8Array(text.length)),
  decode: fromCodeUnits,
};

/** The longest start of a UTF-8 sequence, or else one stray byte. */
const UTF8_SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]?|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]?|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{0,2}|[\x80-\xff]/g;

/** @param {string} binary one character a byte */
function decodeWholeUtf8(binary, otherwise = () => '\ufffd') {
  try {
    return decodeURIComponent(escape(binary));
  } catch {
    return otherwise();
  }
}

/** @type {Codec} */
const utf8 = {
  encode: (text) => latin1.encode(unescape(encodeURIComponent(text.toWellFormed()))),
  decode(bytes) {
    const binary = fromCodeUnits(bytes);
    return decodeWholeUtf8(binary, () =>
      binary.replace(UTF8_SEQUENCE, (piece) => decodeWholeUtf8(piece)),
    );
  },
};

/** @type {Codec} */
const utf16le = {
  encode: (text) => new Uint8Array(toCodeUnits(text, new Uint16Array(text.length)).buffer),
  decode: (bytes) =>
    fromCodeUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

/**
 * Takes either alphabet, and skips whatever belongs to neither.
 * @param {string} text
 */
function fromBase64(text) {
  const digits = text
    .split('=')[0]
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^A-Za-z0-9+/]/g, '');
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** @type {Record<string, Codec>} */
const CODECS = {
  utf8,
  'utf-8': utf8,
  latin1,
  binary: latin1,
  ascii: {
    encode: latin1.encode,
    decode: (bytes) => fromCodeUnits(Uint8Array.from(bytes, (b) => b & 0x7f)),
  },
  utf16le,
  'utf-16le': utf16le,
  ucs2: utf16le,
  'ucs-2': utf16le,
  hex: {
    encode: (text) => Uint8Array.fromHex(/^(?:[0-9a-f]{2})*/i.exec(text)?.[0] ?? ''),
    decode: (bytes) => bytes.toHex(),
  },
  base64: { encode: fromBase64, decode: (bytes) => bytes.toBase64() },
  base64url: {
    encode: fromBase64,
    decode: (bytes) => bytes.toBase64({ alphabet: 'base64url', omitPadding: true }),
  },
};

/** @param {unknown} name */
const isEncoding = (name) => typeof name === 'string' && Object.hasOwn(CODECS, name.toLowerCase());

/** @param {string | null} [name] UTF-8 if there is none */
function codecOf(name) {
  if (!name) return utf8;
  if (isEncoding(name)) return CODECS[name.toLowerCase()];
  throw require('./errors.js').codedError(
    TypeError,
    'ERR_UNKNOWN_ENCODING',
    `Unknown encoding: ${name}`,
  );
}

module.exports = { codecOf, isEncoding, utf8 };
