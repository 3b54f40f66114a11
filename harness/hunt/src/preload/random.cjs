// Makes each random draw a point, and gives it the rare value that the schedule asks for
// (`plan/dice.rs`). That value is the least extreme of its rarity, and is random in all the rest.
'use strict';

const crypto = require('crypto');
const { point } = require('./channel.cjs');
const { around, callSites } = require('./intercept.cjs');
const { forEachRealm } = require('./realms.cjs');
const { hash } = require('./runners/selection.cjs');

/** Shape 1 is a low value. */
const [HIGH, PAIR, LOW_END, ECHO, DIGITS, FIRST_BYTE] = [2, 3, 4, 5, 6, 7];
const SHAPE_UNIT = 10000;
/** Enough to hold any rarity. The other bytes stay as they were drawn. */
const FORCED_BYTES = 3;
/** The same for decimal digits; a UUID's first group; and what a fraction holds. */
const [MOST_DIGIT_BYTES, DIGIT_BYTES_OF_UUID, DIGIT_BYTES_OF_FRACTION] = [10, 4, 6];
/** Enough to get past our own. */
const NEAR_FRAMES = 8;
const realRandom = Math.random;

/** @typedef {{ shape: number, amount: number, first?: number }} Wish */

/** The first halves of pairs, by the sort of draw that completes them. @type {Map<string, Wish>} */
const openPairs = new Map();
/** One generator may be built on another, and only the outer draw counts. */
let isDrawing = false;
/** Whether the last draw was one too many to be a point. A stack for each would be slow. */
let isPointless = false;

/** A positive number that stands for the line which draws. */
function drawingLine() {
  const site = callSites(NEAR_FRAMES).find((one) => !one.getFileName()?.startsWith(__dirname));
  return hash(`${site?.getFileName()}:${site?.getLineNumber()}:${site?.getColumnNumber()}`);
}

/**
 * @param {string} name
 * @param {unknown} size
 * @returns {[Wish, string] | undefined}
 */
function wishFor(name, size) {
  if (isDrawing) return undefined;
  const line = isPointless ? 0 : drawingLine();
  const value = point('m', line);
  isPointless = value < 0 && openPairs.size === 0;
  if (!(value > 0) && openPairs.size === 0) return undefined;
  const [anywhere, here] = [`${name} ${size}`, `${name} ${size} ${line}`];
  const shape = Math.floor(value / SHAPE_UNIT);
  const asked = { shape: shape === ECHO ? PAIR : shape, amount: value % SHAPE_UNIT };
  const sort =
    [here, anywhere].find((one) => openPairs.has(one)) ?? (shape === ECHO ? here : anywhere);
  const wish = openPairs.get(sort) ?? (value > 0 ? asked : undefined);
  if (!wish) return undefined;
  openPairs.delete(sort);
  require('./sites/index.cjs').mark('draw', name);
  return [wish, sort];
}

/**
 * As many decimal digits as one value in `oneIn` begins with, and then a letter that is no exponent.
 * @type {(length: number, oneIn: number) => string}
 */
function hexOfDigits(length, oneIn) {
  const digits = Math.floor(Math.log(oneIn) / Math.log(16 / 10));
  /** @type {(from: number, count: number) => string} */
  const any = (from, count) => (from + Math.floor(realRandom() * count)).toString(16);
  const at = (/** @type {number} */ i) =>
    i < digits ? any(0, 10) : i > digits ? any(0, 16) : any(10, 4);
  return Array.from({ length }, (_, i) => at(i)).join('');
}

/** From 0 to just below 1. @param {[Wish, string]} wished */
function fraction([wish, sort]) {
  if (wish.shape === FIRST_BYTE) return (wish.amount + 0.25 + realRandom() / 2) / 256;
  if (wish.shape === DIGITS) {
    const length = 2 * DIGIT_BYTES_OF_FRACTION;
    return (parseInt(hexOfDigits(length, wish.amount), 16) + realRandom()) / 16 ** length;
  }
  const edge = (1 - (1 + realRandom()) / 4000) / wish.amount;
  if (wish.shape === HIGH) return 1 - edge;
  if (wish.shape !== PAIR) return edge;
  if (wish.first !== undefined) return wish.first + edge;
  // However the range is cut into an even number of values, one of them begins in its middle.
  const first = 0.5 + realRandom() / 4000 / wish.amount;
  openPairs.set(sort, { ...wish, first });
  return first;
}

/**
 * @param {Uint8Array} bytes
 * @param {[Wish, string]} wished
 */
function forceBytes(bytes, [wish, sort]) {
  if (wish.shape === DIGITS) {
    const length = 2 * Math.min(bytes.length, MOST_DIGIT_BYTES);
    return bytes.set(Buffer.from(hexOfDigits(length, wish.amount), 'hex'));
  }
  const count = Math.min(bytes.length, FORCED_BYTES);
  const place = (/** @type {number} */ i) => (wish.shape === LOW_END ? bytes.length - 1 - i : i);
  let drawn = 0;
  for (let i = 0; i < count; i++) drawn = drawn * 256 + bytes[place(i)];
  let forced = drawn;
  if (wish.shape !== PAIR) {
    forced = Math.floor(fraction([wish, sort]) * 256 ** count);
  } else if (wish.first === undefined) {
    openPairs.set(sort, { ...wish, first: drawn });
  } else {
    // The bit after those that they share differs, so that they are no more alike than was asked.
    const free = 8 * count - Math.floor(Math.log2(wish.amount));
    forced = free > 0 ? wish.first ^ (1 << (free - 1)) : wish.first;
  }
  for (let i = 0; i < count; i++) bytes[place(i)] = forced >> (8 * (count - 1 - i));
}

/** @param {any} data */
function bytesOf(data) {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

/**
 * Lets the real generator check its arguments and draw, then changes what it gave.
 * @param {any} owner
 * @param {string} name
 * @param {(parameters: any[]) => unknown} sizeOf
 * @param {(drawn: any, wished: [Wish, string], parameters: any[]) => any} force
 */
function loadDie(owner, name, sizeOf, force) {
  around(owner, name, (call, _, parameters) => {
    const wished = wishFor(name, sizeOf(parameters));
    const last = parameters.length - 1;
    const callback = parameters[last];
    const isLater = typeof callback === 'function';
    if (wished && isLater) {
      parameters[last] = (/** @type {unknown} */ error, /** @type {unknown} */ drawn) =>
        callback(error, error ? drawn : force(drawn, wished, parameters));
    }
    const wasDrawing = isDrawing;
    isDrawing = true;
    try {
      const drawn = call();
      return wished && !isLater ? force(drawn, wished, parameters) : drawn;
    } finally {
      isDrawing = wasDrawing;
    }
  });
}

/** @type {(drawn: any, wished: [Wish, string], parameters: any[]) => any} */
function forceFilled(data, wished, parameters) {
  const [offset = 0, size] = parameters.slice(1).filter((one) => typeof one === 'number');
  const unit = data.BYTES_PER_ELEMENT ?? 1;
  const end = size === undefined ? undefined : (offset + size) * unit;
  forceBytes(bytesOf(data).subarray(offset * unit, end), wished);
  return data;
}

/** @type {(drawn: number, wished: [Wish, string], parameters: any[]) => number} */
function forceInteger(_, wished, parameters) {
  const [min, max] = [0, ...parameters.filter((one) => typeof one === 'number')].slice(-2);
  return min + Math.min(Math.floor(fraction(wished) * (max - min)), max - min - 1);
}

/** @type {(drawn: string, wished: [Wish, string]) => string} */
function forceUuid(uuid, wished) {
  const digits = 2 * (wished[0].shape === DIGITS ? DIGIT_BYTES_OF_UUID : FORCED_BYTES);
  const isAtEnd = wished[0].shape === LOW_END;
  const bytes = Buffer.from(isAtEnd ? uuid.slice(-digits) : uuid.slice(0, digits), 'hex');
  forceBytes(bytes, wished);
  const hex = bytes.toString('hex');
  return isAtEnd ? uuid.slice(0, -digits) + hex : hex + uuid.slice(digits);
}

function listen() {
  forEachRealm((realm) => {
    const real = realm.Math.random;
    // No proxy, since a simulation may call it many millions of times.
    realm.Math.random = function random() {
      const wished = wishFor('Math.random', 1);
      return wished ? fraction(wished) : real();
    };
  });
  const length = (/** @type {any[]} */ [data]) => data?.byteLength;
  const numbers = (/** @type {any[]} */ all) => all.filter((one) => typeof one === 'number').join();
  loadDie(crypto, 'randomBytes', numbers, forceFilled);
  loadDie(crypto, 'randomFill', length, forceFilled);
  loadDie(crypto, 'randomFillSync', length, forceFilled);
  loadDie(crypto, 'randomInt', numbers, forceInteger);
  loadDie(crypto, 'randomUUID', () => 1, forceUuid);
  const web = crypto.webcrypto && Object.getPrototypeOf(crypto.webcrypto);
  loadDie(web, 'getRandomValues', length, forceFilled);
  loadDie(web, 'randomUUID', () => 1, forceUuid);
}

module.exports = { listen };
