// What opens when a cell of the report is chosen.

/** @type {Record<OrderView['evidence'], string>} */
const EVIDENCE_KEY = {
  seen: 'Seen: this runtime printed the order.',
  witnessed: 'Witnessed: real Node printed it under steering.',
  neither: 'Not seen: it is legal, but this runtime did not print it in these runs.',
};

/**
 * @param {OrderView} order
 * @param {number} runs
 */
function orderCard(order, runs) {
  /** @type {Record<OrderView['evidence'], Badge>} */
  const evidence = {
    seen: { label: `seen ${order.count} of ${runs}`, tone: 'good' },
    witnessed: { label: 'witnessed', tone: 'known' },
    neither: { label: 'not seen', tone: 'quiet' },
  };
  return h(
    'li',
    'stack',
    h(
      'p',
      'row',
      h('b', '', order.number ? `Order ${order.number}` : 'Also legal'),
      badge(evidence[order.evidence]),
      order.isNearest && badge({ label: 'nearest', tone: 'warn' }),
    ),
    linesBlock(order.lines),

    order.schedule !== null &&
      h('p', 'faint', `Needs ${order.stall}; schedule `, h('code', '', order.schedule)),
  );
}

/** @param {CellView} cell */
function legalOrders(cell) {
  const marks = new Set(cell.orders.map((order) => EVIDENCE_KEY[order.evidence]));
  return h(
    'section',
    'card stack',
    h('h3', 'caption', `Legal orders (${cell.setting})`),
    h('ol', 'orders', ...cell.orders.map((order) => orderCard(order, cell.runs))),
    cell.ordersNote && h('p', 'faint', cell.ordersNote),
    h('p', 'faint', [...marks].join(' ')),
  );
}

/**
 * A case without its front matter, which repeats what is shown beside it. Lines keep their numbers.
 * @param {string} source
 */
function caseListing(source) {
  const frontMatter = /^\/\* litmus\n[\s\S]*?\*\/\n/.exec(source)?.[0] ?? '';
  const listing = sourceListing(source.slice(frontMatter.length));
  listing.style.counterReset = `line ${frontMatter.split('\n').length - 1}`;
  return listing;
}

/** @param {CaseView} testCase */
function sourceCard({ source, exactSource, env }) {
  const listing = caseListing(source);
  const copy = copyButton('Copy', exactSource ?? source, listing);
  return h(
    'section',
    'card stack',
    h('div', 'row', h('h3', 'caption', 'Source'), copy),
    env.length > 0 && h('p', '', 'Runs with ', h('code', '', env.join(' '))),
    listing,
  );
}

/**
 * One runtime's result beside the case's source.
 * @param {CaseView} testCase
 * @param {CellView} cell
 */
function cellDetails(testCase, cell) {
  const remarks = cell.remarks.map((remark) => h('p', 'sentence', remark));
  const result = h(
    'div',
    'stack',
    remarks.length > 0 && h('section', `card problem ${cell.outcome.tone}`, ...remarks),
    ...cell.problems.map(problemCard),
    cell.orders.length > 0 && legalOrders(cell),
  );
  const rules = testCase.rules.map((rule) => ruleNote(rule, 'Shows'));
  const program = h(
    'div',
    'stack',
    testCase.source !== '' && sourceCard(testCase),
    rules.length > 0 && h('section', 'card stack', ...rules),
  );
  return h('div', 'halves', result, program);
}
