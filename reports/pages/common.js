// What the pages are built from. A page's scripts are joined into one, so they share a scope.
// Text goes only into text nodes, never through innerHTML.

/**
 * Makes an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string | null | false)} children Those that are null or false are left out.
 */
function h(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * An element of the page's shell.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @returns {unknown} */
function pageData() {
  return JSON.parse(byId('data', HTMLScriptElement).text);
}

/** @param {Badge} badge */
function badge({ label, tone }) {
  return h('span', `badge ${tone}`, label);
}

/**
 * @param {string} label
 * @param {string} text
 * @param {HTMLElement} shown Where the page has that text.
 */
function copyButton(label, text, shown) {
  const button = h('button', 'control', label);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = 'Copied';
    } catch {
      // A page from plain HTTP, as many CI servers send it, has no clipboard.
      getSelection()?.selectAllChildren(shown);
      button.textContent = 'Selected; now copy it';
    }
  };
  return button;
}

const KEYWORDS =
  'async await break case catch class const continue do else export finally for from function if ' +
  'import let new of return switch throw try var while yield';

// Enough to colour a short script. A miss costs only a colour.
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[\s\S]*?\*\/)/.source,
    /(?<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[\s\S]|[^`\\])*`)/.source,
    `(?<keyword>(?<![.\\w$])(?:${KEYWORDS.replaceAll(' ', '|')})\\b)`,
    /(?<number>\b\d[\w.]*)/.source,
  ].join('|'),
  'g',
);

/**
 * A program with numbered lines and colours.
 * @param {string} source
 */
function sourceListing(source) {
  let line = h('li', '');
  const listing = h('ol', 'source', line);
  /** @type {(text: string, kind: string) => void} */
  const write = (text, kind) => {
    text.split('\n').forEach((part, index) => {
      if (index > 0) line = listing.appendChild(h('li', ''));
      line.append(kind ? h('span', kind, part) : part);
    });
  };
  let written = 0;
  for (const match of source.matchAll(TOKEN)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0];
    write(source.slice(written, match.index), '');
    write(match[0], kind ?? '');
    written = match.index + match[0].length;
  }
  write(source.slice(written), '');
  return listing;
}

/** @param {string[]} lines */
function linesBlock(lines) {
  return lines.length > 0
    ? h('pre', 'lines', lines.join('\n'))
    : h('pre', 'lines faint', '(no output)');
}

/**
 * @param {RuleNote} rule
 * @param {string} lead What the rule has to do with the result, such as "Breaks".
 */
function ruleNote(rule, lead) {
  const grade = rule.grade === 'documented' ? 'documented' : 'how Node is built';
  return h(
    'div',
    'rule',
    h(
      'p',
      'row',
      lead,
      h('code', '', h('b', '', rule.name)),
      badge({ label: grade, tone: 'quiet' }),
    ),
    h('p', '', rule.sentence),
    h('p', 'faint', rule.source),
  );
}

/** @param {DiffRow[]} rows */
function diffBlock(rows) {
  const items = rows.map((row) =>
    h('li', row.kind, row.text, row.is_culprit && h('b', '', '← first impossible line')),
  );
  const legend = h('p', 'faint', '− nearest legal order, + printed');
  return h('div', '', legend, h('ol', 'diff', ...items));
}

/** @param {Problem} problem */
function outputBlocks({ lines, diff }) {
  if (diff.length === 0) return linesBlock(lines);
  const printed = h('div', '', h('p', 'faint', 'Printed'), linesBlock(lines));
  return h('div', 'outputs', printed, diffBlock(diff));
}

/** @param {Problem} problem */
function problemCard(problem) {
  const facts = problem.facts.flatMap(([label, text]) => [h('dt', '', label), h('dd', '', text)]);
  const rules = problem.diagnosis.flatMap((together, alternative) => {
    const lead = alternative === 0 ? 'Breaks' : 'Or breaks';
    return together.map((rule, position) =>
      ruleNote(rule, position === 0 ? lead : 'Together with'),
    );
  });
  return h(
    'section',
    `card stack problem ${problem.tone}`,
    h('h3', 'sentence', problem.heading),
    h(
      'div',
      'columns',
      outputBlocks(problem),
      h('div', 'stack', facts.length > 0 && h('dl', 'facts', ...facts), ...rules),
    ),
  );
}
