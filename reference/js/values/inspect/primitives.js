// How inspect writes values that are not objects.

/** @type {Record<string, string>} */
const SHORT_ESCAPES = {
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
  '\\': '\\\\',
};
const SHORTEST_SPLIT_STRING = 17;

/** @param {string} character */
function escape(character) {
  const hex = character.charCodeAt(0).toString(16);
  if (hex.length > 2) return `\\u${hex}`;
  return SHORT_ESCAPES[character] ?? `\\x${hex.toUpperCase().padStart(2, '0')}`;
}

/**
 * Takes the first kind of quote that the text does not hold.
 * @param {string} text
 */
function quote(text) {
  const escaped = text.replace(/[\p{Cc}\p{Cs}\\]/gu, escape);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes('`') && !text.includes('${')) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @param {import('./index.js').Walk} walk
 * @param {string} whole
 */
function showString({ options, indent }, whole) {
  const text = whole.slice(0, options.maxStringLength ?? Infinity);
  const lost = whole.length - text.length;
  const isLong =
    text.length >= SHORTEST_SPLIT_STRING && text.length > options.breakLength - indent - 4;
  const pieces = isLong && options.compact !== true ? text.split(/(?<=\n)/) : [text];
  const shown = pieces.map(quote).join(` +\n${' '.repeat(indent + 2)}`);
  return lost > 0 ? `${shown}... ${counted(lost, 'more character')}` : shown;
}

/** @param {unknown} value anything but a string or an object */
function showScalar(value) {
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : String(value);
}

module.exports = { counted, quote, showScalar, showString };
