// How a console call becomes a line. A browser's console shows values, not text, so this file
// decides: the harness loads it into the real browser too. It must stand alone, and work on
// values from another realm.

const PRINTING_METHODS = /** @type {const} */ (['debug', 'error', 'info', 'log', 'warn']);
const MAX_DEPTH = 2;

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/**
 * @param {string} open
 * @param {string[]} items
 * @param {string} close
 */
const enclose = (open, items, close) =>
  items.length ? `${open} ${items.join(', ')} ${close}` : open + close;

/**
 * Arrays and plain objects look as they do in Node, on one line. Other objects show their class.
 * @param {any} value
 * @param {number} depth
 * @returns {string}
 */
function show(value, depth) {
  switch (typeof value) {
    case 'string':
      return depth === 0 ? value : `'${value}'`;
    case 'number':
      return Object.is(value, -0) ? '-0' : String(value);
    case 'bigint':
      return `${value}n`;
    case 'function':
      return value.name ? `[Function: ${value.name}]` : '[Function (anonymous)]';
    case 'object':
      return value === null ? 'null' : showObject(value, depth);
    default:
      return String(value);
  }
}

/**
 * @param {any} object
 * @param {number} depth
 */
function showObject(object, depth) {
  const tag = tagOf(object);
  if (tag === 'Error' || tag === 'DOMException') return `${object.name}: ${object.message}`;
  if (depth > MAX_DEPTH || (tag !== 'Array' && tag !== 'Object')) return `[${tag}]`;
  if (tag === 'Array') {
    const items = Array.from(object, (item) => show(item, depth + 1));
    return enclose('[', items, ']');
  }
  const fields = Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([, field]) => field.enumerable)
    .map(
      ([key, field]) => `${key}: ${'value' in field ? show(field.value, depth + 1) : '[Getter]'}`,
    );
  return enclose('{', fields, '}');
}

/**
 * The Console standard's format specifiers.
 * @param {string} specifier
 * @param {any} value
 */
function convert(specifier, value) {
  if (specifier === '%c') return '';
  if (specifier === '%s') return String(value);
  if (specifier === '%o' || specifier === '%O') return show(value, 1);
  if (typeof value === 'symbol') return 'NaN';
  return String(specifier === '%f' ? parseFloat(value) : parseInt(value, 10));
}

/**
 * `loose` says that the line holds an object, which a real console would show in its own way.
 * @param {unknown[]} values
 */
function formatLine(values) {
  const loose = values.some((value) => Object(value) === value);
  const [first, ...rest] = values;
  if (typeof first !== 'string')
    return { text: values.map((value) => show(value, 0)).join(' '), loose };
  const head = first.replace(/%[sdifoOc]/g, (found) =>
    rest.length ? convert(found, rest.shift()) : found,
  );
  return { text: [head, ...rest.map((value) => show(value, 0))].join(' '), loose };
}

module.exports = { PRINTING_METHODS, formatLine };
