// What opens when a cell of the report is chosen.

/**
 * @param {OrderView} order
 * @param {number} runs
 */
function orderCard(order, runs) {
  /** @type {Record<OrderView['evidence'], Badge>} */
  const evidence = {
    seen: { label: `seen ${order.count} of ${runs}`, tone: 'good' },
    witnessed: { label: 'witnessed by replay', tone: 'known' },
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
    ),
    linesBlock(order.lines),
    h('p', 'faint', `Needs ${order.stall}; schedule `, h('code', '', order.schedule)),
  );
}

/** @param {CellView} cell */
function legalOrders(cell) {
  return h(
    'section',
    'card stack',
    h('h3', 'caption', `Legal orders (${cell.setting})`),
    h('ol', 'orders', ...cell.orders.map((order) => orderCard(order, cell.runs))),
    cell.ordersNote && h('p', 'faint', cell.ordersNote),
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
    testCase.source !== '' &&
      h('section', 'card stack', h('h3', 'caption', 'Source'), caseListing(testCase.source)),
    rules.length > 0 && h('section', 'card stack', ...rules),
  );
  return h('div', 'halves', result, program);
}
