// performance.mark and performance.measure. Nothing observes them, so they schedule nothing.

const { signed } = require('../host/signatures.js');

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number }} Entry */

/** @type {Entry[]} */
let entries = [];
host.onReset(() => (entries = []));

/** @type {(entryType: string, name: unknown, startTime: number, duration: number) => Entry} */
function record(entryType, name, startTime, duration) {
  const entry = { name: `${name}`, entryType, startTime, duration };
  entries.push(entry);
  return entry;
}

/** @param {unknown} name */
function timeOfMark(name) {
  if (typeof name !== 'string') host.unsupported('the options of performance.measure');
  const mark = entries.findLast((entry) => entry.entryType === 'mark' && entry.name === name);
  if (!mark)
    throw new DOMException(`The "${name}" performance mark has not been set`, 'SyntaxError');
  return mark.startTime;
}

/** @type {(name?: string, type?: string) => (entry: Entry) => boolean} */
const matching = (name, type) => (entry) =>
  entry.name === (name ?? entry.name) && entry.entryType === (type ?? entry.entryType);

/** @type {(name?: string, type?: string) => Entry[]} */
const find = (name, type) =>
  entries.filter(matching(name, type)).toSorted((a, b) => a.startTime - b.startTime);

/** @type {(name: string | undefined, type: string) => void} */
function clear(name, type) {
  entries = entries.filter((entry) => !matching(name, type)(entry));
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const methods = {
  mark(name, options) {
    if (options !== undefined) host.unsupported('the options of performance.mark');
    return record('mark', name, host.clock('performance.mark()'), 0);
  },
  measure(name, startMark, endMark) {
    const start = startMark === undefined ? 0 : timeOfMark(startMark);
    const end = endMark === undefined ? host.clock('performance.measure()') : timeOfMark(endMark);
    return record('measure', name, start, end - start);
  },
  clearMarks: (name) => clear(name, 'mark'),
  clearMeasures: (name) => clear(name, 'measure'),
  getEntries: () => find(),
  getEntriesByName: find,
  getEntriesByType: (type) => find(undefined, type),
};

signed(methods, 'performance', {
  'clearMarks clearMeasures': 'string?',
  getEntriesByName: 'string string?',
  getEntriesByType: 'string',
  mark: 'string',
  measure: 'string',
});

module.exports = { methods };
