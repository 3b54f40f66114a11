// A Buffer's methods that read and write numbers, such as readUInt32BE.

const { ERR_OUT_OF_RANGE, codedError, validateInteger } = require('../values/errors.js');
const { placeOf } = require('../values/views.js');

/**
 * The bytes that a number takes.
 * @param {Uint8Array} bytes
 * @param {string} format such as `UInt32`, `Double`, or `Int` with a given size
 * @param {number[]} args the offset, and the size if the format has none
 */
function fieldOf(bytes, format, args) {
  const [offset = 0, givenSize] = args;
  const bits = { Float: 32, Double: 64 }[format] ?? Number(/\d+$/.exec(format));
  if (bits === 0 && args[0] === undefined) host.unsupported('a number of any size with no offset');
  if (bits === 0) validateInteger(givenSize, 'byteLength', 1, 6);
  const size = bits / 8 || givenSize;
  if (size > bytes.length) {
    const message = 'Attempt to access memory outside buffer bounds';
    throw codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
  }
  validateInteger(offset, 'offset');
  if (offset < 0 || offset + size > bytes.length) {
    throw ERR_OUT_OF_RANGE('offset', `>= 0 and <= ${bytes.length - size}`, offset);
  }
  const view = new DataView(placeOf(bytes, 'buffer'), placeOf(bytes, 'byteOffset') + offset, size);
  return { view, size, end: offset + size, isSigned: !format.includes('U') };
}

/** @typedef {(bytes: Uint8Array, format: string, littleEndian: boolean, args: any[]) => number | bigint} Access */

/** @type {Access} */
function read(bytes, format, littleEndian, args) {
  const { view, size, isSigned } = fieldOf(bytes, format, args);
  if (format === 'Float') return view.getFloat32(0, littleEndian);
  if (format === 'Double') return view.getFloat64(0, littleEndian);
  let value = 0n;
  for (let i = 0; i < size; i++)
    value = (value << 8n) | BigInt(view.getUint8(littleEndian ? size - 1 - i : i));
  if (isSigned) value = BigInt.asIntN(size * 8, value);
  return format.startsWith('Big') ? value : Number(value);
}

/** @type {Access} */
function write(bytes, format, littleEndian, [given, ...args]) {
  const { view, size, end, isSigned } = fieldOf(bytes, format, args);
  if (format === 'Float' || format === 'Double') {
    view[format === 'Float' ? 'setFloat32' : 'setFloat64'](0, given, littleEndian);
    return end;
  }
  const span = 1n << BigInt(size * 8);
  const least = isSigned ? -span / 2n : 0n;
  if (given < least || given >= least + span) {
    if (size > 4) host.unsupported('writing a number that does not fit its 5 bytes or more');
    throw ERR_OUT_OF_RANGE('value', `>= ${least} and <= ${least + span - 1n}`, given);
  }
  const value = typeof given === 'bigint' ? given : BigInt(Math.trunc(given) || 0);
  for (let i = 0; i < size; i++)
    view.setUint8(littleEndian ? i : size - 1 - i, Number((value >> BigInt(i * 8)) & 0xffn));
  return end;
}

module.exports = { read, write };
