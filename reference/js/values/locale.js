// The toLocale methods in American English, which Node speaks unless told otherwise. The engine's
// own word them differently, and would make a right output look wrong.

/**
 * @param {string} method
 * @param {unknown[]} args
 */
function checkDefaults(method, [locale, options]) {
  const { LC_ALL, LANG } = host.setting.env;
  const setting = String(locale ?? (LC_ALL || LANG || 'C'));
  if (options !== undefined || !/^(C|POSIX|en|en[-_]US)(\.|$)/.test(setting)) {
    host.unsupported(`${method} with options, or in a locale other than en-US`);
  }
}

/**
 * Rounds the number as it is written, not as it is stored, so 1.0005 goes up.
 * @param {number} number
 */
function toThreePlaces(number) {
  if (Number.isNaN(number)) return 'NaN';
  if (Number.isInteger(number)) return `${BigInt(number)}`;
  const [mantissa, exponent] = Math.abs(number).toExponential().split('e');
  const thousandths = Math.round(Number(`${mantissa}e${Number(exponent) + 3}`));
  return `${number < 0 ? '-' : ''}${thousandths / 1000}`;
}

/** @param {number | bigint} number */
function grouped(number) {
  if (number === Infinity || number === -Infinity) return number > 0 ? '∞' : '-∞';
  const digits = typeof number === 'bigint' ? `${number}` : toThreePlaces(number);
  return digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** @param {Date} date */
const dayOf = (date) => `${date.getMonth() + 1}/${date.getDate()}/${date.getFullYear()}`;

/** @param {Date} date */
function timeOf(date) {
  const hours = date.getHours();
  const rest = [date.getMinutes(), date.getSeconds()].map((n) => `${n}`.padStart(2, '0'));
  return `${hours % 12 || 12}:${rest.join(':')} ${hours < 12 ? 'AM' : 'PM'}`;
}

/**
 * @param {string} method such as `toLocaleString`
 * @param {any} value a number, a bigint or a date
 * @param {unknown[]} args
 * @returns {string}
 */
function toLocale(method, value, args) {
  checkDefaults(method, args);
  if (typeof value.getTime !== 'function') return grouped(value.valueOf());
  if (Number.isNaN(value.getTime())) return 'Invalid Date';
  if (method === 'toLocaleDateString') return dayOf(value);
  return method === 'toLocaleTimeString' ? timeOf(value) : `${dayOf(value)}, ${timeOf(value)}`;
}

module.exports = { toLocale };
