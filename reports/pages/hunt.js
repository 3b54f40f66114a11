// The page of a hunt: what it comes to, then each finding with its source and its two runs.

/**
 * @typedef {{
 *   file: string, line: number, role: string, note: string,
 *   source: { first_line: number, lines: string[] } | null,
 * }} HuntSite
 * @typedef {{
 *   word: string, tone: Tone, heading: string, message: string,
 *   lead: [string, string][], rest: [string, string][], sites: HuntSite[],
 *   passing: HuntMoment[], failing: HuntMoment[], again: string | null, replay_notes: string[],
 * }} HuntFinding
 * @typedef {{
 *   command: string, headline: string, tone: string, coverage: string, findings: HuntFinding[],
 * }} HuntView
 * @typedef {{ file: string, first: number, lines: string[], sites: HuntSite[] }} HuntExcerpt
 */

/** Joins the excerpts that touch, so that two lines of one function are seen together. */
function excerptsOf(/** @type {HuntSite[]} */ sites) {
  /** @type {HuntExcerpt[]} */
  const excerpts = [];
  const files = sites.map(({ file }) => file);
  const sorted = [...sites].sort(
    (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line,
  );
  for (const site of sorted) {
    const { first_line: first, lines } = site.source ?? { first_line: site.line, lines: ['…'] };
    const last = excerpts.at(-1);
    if (last?.file === site.file && first <= last.first + last.lines.length) {
      last.lines.push(...lines.slice(last.first + last.lines.length - first));
      last.sites.push(site);
    } else {
      excerpts.push({ file: site.file, first, lines: [...lines], sites: [site] });
    }
  }
  return excerpts;
}

/** @param {HuntExcerpt} excerpt */
function drawExcerpt({ file, first, lines, sites }) {
  const listing = sourceListing(lines.join('\n'));
  listing.style.counterReset = `line ${first - 1}`;
  for (const { line, role, note } of sites) {
    const row = listing.children[line - first];
    if (row && !row.className) row.className = `marked ${role}`;
    row?.append(h('span', `note ${role}`, note));
  }
  const numbers = [...new Set(sites.map(({ line }) => line))].join(', ');
  return h('figure', 'excerpt', h('figcaption', '', `${file}:${numbers}`), listing);
}

/** @param {[string, string][]} facts */
function drawFacts(facts) {
  const rows = facts.flatMap(([label, text]) => [h('dt', '', label), h('dd', '', text)]);
  return facts.length > 0 && h('dl', 'facts', ...rows);
}

/** @type {(command: string, notes: string[]) => HTMLElement} */
function drawReplay(command, notes) {
  const text = h('pre', 'lines command', command);
  return h(
    'div',
    'stack',
    h('h3', '', 'Make it fail again'),
    h('div', 'row', text, copyButton('Copy the command', command, text)),
    ...notes.map((note) => h('p', 'faint', note)),
  );
}

/** @type {(finding: HuntFinding, place: number) => HTMLElement} */
function drawFinding(finding, place) {
  const { word, tone, passing, failing, again } = finding;
  const section = h(
    'section',
    `card stack finding ${tone}`,
    h('h2', '', badge({ label: word, tone }), ' ', finding.heading),
    h('pre', 'lines', finding.message),
    drawFacts(finding.lead),
    ...excerptsOf(finding.sites).map(drawExcerpt),
    drawFacts(finding.rest),
    failing.length > 0 && drawRuns(passing, failing),
    again !== null && drawReplay(again, finding.replay_notes),
  );
  return Object.assign(section, { id: `finding-${place + 1}`, tabIndex: -1 });
}

/** @param {HuntFinding[]} findings */
function drawContents(findings) {
  const items = findings.map(({ word, tone, heading }, place) => {
    const link = Object.assign(h('a', '', heading), { href: `#finding-${place + 1}` });
    return h('li', '', badge({ label: word, tone }), ' ', link);
  });
  const contents = h('nav', 'contents', h('ol', '', ...items));
  contents.ariaLabel = 'Findings';
  return contents;
}

function drawHunt() {
  const { command, headline, tone, coverage, findings } = /** @type {HuntView} */ (pageData());
  document.title = `${headline}: ${command}`;
  byId('page', HTMLElement).append(
    h(
      'header',
      `card stack verdict ${tone}`,
      h('h1', 'sentence', headline),
      h('p', '', 'Hunt of ', h('code', '', command)),
      findings.length > 0 && drawContents(findings),
      h('p', 'faint sentence', coverage),
    ),
    ...findings.map(drawFinding),
  );
}

drawHunt();
