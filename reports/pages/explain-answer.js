// What heads the explanation: where the order on show parts from another.

// Of each output, so many lines are shown on either side of the first that differs.
const LINES_AROUND = 2;

/**
 * Puts the shared values of the page's tables in place of their numbers.
 * @param {ExplainView} view
 * @returns {Account[]}
 */
function unpackAccounts({ accounts, tables }) {
  const queues = tables.queues.map((queue) => ({
    ...queue,
    waiting: queue.waiting.map((place) => tables.callbacks[place]),
  }));
  const steps = tables.steps.map((step) => ({
    ...step,
    callback: tables.callbacks[step.callback],
    races: step.races.map((place) => tables.races[place]),
    queues: step.queues.map((place) => queues[place]),
  }));
  return accounts.map((one, index) => ({
    ...one,
    index,
    steps: one.steps.map((place) => steps[place]),
    sides: one.sides.map((place) => (place === null ? null : tables.sides[place])),
  }));
}

/** @param {Account} one */
function printedBy(one) {
  return [...one.steps.flatMap((step) => step.printed), `(exit code ${one.exitCode})`];
}

/**
 * One order's side of a parting, with its output around the first line that differs.
 * @param {Account} own
 * @param {Account} other
 */
function sideOfParting(own, other) {
  const [lines, theirs] = [printedBy(own), printedBy(other)];
  const at = lines.findIndex((line, index) => line !== theirs[index]);
  const start = Math.max(0, at - LINES_AROUND);
  const shown = lines
    .slice(start, at + LINES_AROUND + 1)
    .map((line, index) => (start + index === at ? h('mark', 'running', line) : `${line}\n`));
  return h(
    'div',
    'stack',
    h('p', '', h('b', '', `In ${own.name}, `), `${own.sides[other.index]?.clause}.`),
    at >= 0 && h('pre', 'lines', start > 0 && h('span', 'faint', '…\n'), ...shown),
  );
}

/**
 * @param {Account} own
 * @param {Account} other
 */
function partingHeadline(own, other) {
  const [ours, theirs] = [own.sides[other.index], other.sides[own.index]];
  return ours?.callback === theirs?.callback
    ? `they part within ${ours?.callback}`
    : `${ours?.callback} races with ${theirs?.callback}`;
}

/**
 * The callbacks that other orders run in place of this step, each with the first order that does.
 * @param {Account} own
 * @param {Account[]} all
 * @param {number} step
 */
function rivalsAt(own, all, step) {
  /** @type {Map<string, string>} */
  const rivals = new Map();
  for (const other of all) {
    const [ours, theirs] = [own.sides[other.index], other.sides[own.index]];
    if (ours?.step !== step || !theirs || theirs.callback === ours.callback) continue;
    if (!rivals.has(theirs.callback)) rivals.set(theirs.callback, other.name);
  }
  return [...rivals];
}
