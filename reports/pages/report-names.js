// A runtime's name where there is little room. It may be a long path, or a command line.

const LONGEST_NAME = 22;

/** @param {string} name Its end says most, so the start gives way. */
function shortName(name) {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return name;
  const end = letters.slice(1 - LONGEST_NAME).join('');
  return `…${end.replace(/^[^/\\ ]*(?=[/\\ ].{3})/, '')}`;
}

/**
 * Names that end alike are told apart by their place among the totals, which have them in full.
 * @param {RuntimeView[]} runtimes
 * @param {number} column
 */
function runtimeName(runtimes, column) {
  const { name } = runtimes[column];
  const short = shortName(name);
  const isShared = runtimes.some((other, at) => at !== column && shortName(other.name) === short);
  const label = h('span', '', isShared ? `${short} (${column + 1})` : short);
  if (short !== name) label.title = name;
  return label;
}
