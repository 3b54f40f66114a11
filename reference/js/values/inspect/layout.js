// Where inspect breaks lines. The constants are those that give Node's layout.

/** @typedef {import('./index.js').Walk} Walk */

const MOST_UNGROUPED_ITEMS = 6;
const MOST_COLUMNS = 15;
const SEPARATOR = ', ';

/** @param {string[]} texts */
const totalLength = (texts) => texts.reduce((sum, text) => sum + text.length, 0);

/** @param {string[]} texts */
const greatestLength = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);

/**
 * How many columns make a list of short items look about square.
 * @param {Walk} walk
 * @param {string[]} items
 * @param {number} entryCount the items, and the line that counts those left out
 */
function columnCount({ options, indent }, items, entryCount) {
  const widest = greatestLength(items);
  const cell = widest + SEPARATOR.length;
  const total = totalLength(items) + items.length * SEPARATOR.length;
  const room = options.breakLength - indent;
  const areAlike = total / cell > 5 || widest <= 6;
  if (cell * 3 >= room || !areAlike) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(2.5 * typicalCell * items.length) / typicalCell);
  return Math.min(square, Math.floor(room / cell), Number(options.compact) * 4, MOST_COLUMNS);
}

/**
 * @param {Walk} walk
 * @param {string[]} entries
 * @param {ArrayLike<unknown>} list
 */
function inRows(walk, entries, list) {
  const isCut = entries.length > (walk.options.maxArrayLength ?? Infinity);
  const items = isCut ? entries.slice(0, -1) : entries;
  const columns = columnCount(walk, items, entries.length);
  if (columns <= 1) return entries;
  const widths = Array.from({ length: columns }, (_, column) =>
    greatestLength(items.filter((_item, i) => i % columns === column)),
  );
  const isNumeric = entries.every((_, i) => ['number', 'bigint'].includes(typeof list[i]));
  const rows = [];
  for (let start = 0; start < items.length; start += columns) {
    const cells = items.slice(start, start + columns).map((item, column, row) => {
      const isLast = column === row.length - 1;
      if (isNumeric) return item.padStart(widths[column]) + (isLast ? '' : SEPARATOR);
      return isLast ? item : (item + SEPARATOR).padEnd(widths[column] + SEPARATOR.length);
    });
    rows.push(cells.join(''));
  }
  return isCut ? [...rows, ...entries.slice(-1)] : rows;
}

/**
 * Puts an object's entries on one line if they fit, and else one or a row to a line.
 * @param {Walk} walk
 * @param {{ base: string, open: string, close: string, list?: ArrayLike<unknown> }} frame
 * @param {string[]} entries
 * @param {number} nesting how many levels of objects the last entry holds
 */
function layOut(walk, { base, open, close, list }, entries, nesting) {
  const { compact, breakLength } = walk.options;
  const head = base ? `${base} ${open}` : open;
  const groups = list && typeof compact === 'number' && compact >= 1;
  const lines =
    groups && entries.length > MOST_UNGROUPED_ITEMS ? inRows(walk, entries, list) : entries;
  const mayJoin =
    compact === true || (nesting < Number(compact) && lines.length === entries.length);
  if (mayJoin) {
    const margin =
      compact === true ? 0 : entries.length + walk.indent + open.length + base.length + 10;
    const line = `${head} ${entries.join(SEPARATOR)} ${close}`;
    if (margin + entries.length + totalLength(entries) <= breakLength && !line.includes('\n')) {
      return line;
    }
  }
  const newLine = `\n${' '.repeat(walk.indent)}`;
  return `${head}${newLine}  ${lines.join(`,${newLine}  `)}${newLine}${close}`;
}

module.exports = { layOut };
