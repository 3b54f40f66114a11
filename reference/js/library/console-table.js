// The text of console.table.

const { inspect } = require('../values/inspect/index.js');

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/** @param {any} value */
function cell(value) {
  const isWide = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/**
 * @param {any} data
 * @param {string[]} [wanted]
 * @returns {string[][]} the heading, then the rows
 */
function rowsOf(data, wanted) {
  if (data instanceof Map) {
    const rows = [...data].map(([key, value], i) => [cell(i), cell(key), cell(value)]);
    return [['(iteration index)', 'Key', 'Values'], ...rows];
  }
  if (data instanceof Set) {
    return [['(iteration index)', 'Values'], ...[...data].map((v, i) => [cell(i), cell(v)])];
  }
  const values = Object.values(data);
  const seen = values.filter(isObject).flatMap((value) => Object.keys(value));
  // As keys of an object, so that columns named by numbers come first.
  const columns = Object.keys(Object.fromEntries((wanted ?? seen).map((key) => [key, true])));
  const hasBare = !wanted && !values.every(isObject);
  const rows = Object.entries(data).map(([index, value]) => [
    index,
    ...columns.map((key) => (isObject(value) && Object.hasOwn(value, key) ? cell(value[key]) : '')),
    ...(hasBare ? [isObject(value) ? '' : cell(value)] : []),
  ]);
  return [['(index)', ...columns, ...(hasBare ? ['Values'] : [])], ...rows];
}

/** @type {(text: string, width: number) => string} */
function pad(text, width) {
  const isCentred = host.node.major < 20;
  return (isCentred ? text.padStart((width + text.length) >> 1) : text).padEnd(width);
}

/**
 * @param {object} data
 * @param {string[]} [columns]
 */
function table(data, columns) {
  const rows = rowsOf(data, columns);
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  /** @param {string} corners left, between and right */
  const rule = ([left, between, right]) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(between) + right;
  const [heading, ...body] = rows.map(
    (row) => `│ ${row.map((text, i) => pad(text, widths[i])).join(' │ ')} │`,
  );
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

module.exports = { table };
