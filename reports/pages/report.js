// The report: totals, a filter, and the table of cases against runtimes.

const report = /** @type {ReportView} */ (pageData());
const matrix = byId('matrix', HTMLTableElement);
const dialog = byId('dialog', HTMLDialogElement);
const filter = byId('filter', HTMLInputElement);
const topicPicker = byId('topic', HTMLSelectElement);
const showPicker = byId('show', HTMLSelectElement);
const moreButton = byId('more', HTMLButtonElement);

// Rows are added as the reader reaches them, so a large report opens and filters at once.
const ROWS_AT_A_TIME = 300;

const allCases = report.cases.toSorted((a, b) => a.topic.localeCompare(b.topic));
let matching = allCases;
let chosenCause = '';
/** @type {{ testCase: CaseView, column: number } | null} What the dialog shows. */
let opened = null;
/** @type {(HTMLButtonElement | null)[][]} The buttons of the rows so far. */
let grid = [];
/** @type {HTMLButtonElement | null} The table's one stop for the Tab key. */
let tabStop = null;

/** @type {Record<string, (cells: CellView[]) => boolean>} */
const SHOWS = {
  ran: (cells) => cells.some((cell) => cell.outcome.tone !== 'quiet'),
  all: () => true,
  failing: (cells) => cells.some((cell) => cell.outcome.tone === 'bad'),
  notable: (cells) => cells.some((cell) => !['good', 'quiet'].includes(cell.outcome.tone)),
  differing: (cells) =>
    new Set(cells.filter((c) => c.outcome.tone !== 'quiet').map((c) => c.outcome.label)).size > 1,
};

// The page opens on the worst that it has.
const usualShow =
  ['failing', 'notable'].find((show) => allCases.some((one) => SHOWS[show](resultsOf(one)))) ??
  'ran';

/** @param {CaseView} testCase */
function resultsOf({ cells }) {
  return cells.filter((cell) => cell !== null);
}

/** @param {RuntimeView} runtime */
function runtimeCard({ name, description, tally }) {
  const segments = tally.map(([{ tone }, count]) => {
    const segment = h('span', tone);
    segment.style.flexGrow = String(count);
    return segment;
  });
  const counts = tally.map(([counted]) => badge(counted));
  const heading = h('div', '', h('h2', '', name), h('p', 'faint', description));
  return h('div', 'card stack', heading, h('div', 'bar', ...segments), h('p', 'row', ...counts));
}

/**
 * @param {string} scope
 * @param {...(Node | string)} children
 */
function headerCell(scope, ...children) {
  return Object.assign(h('th', '', ...children), { scope });
}

/** @param {CaseView} testCase */
function isWanted(testCase) {
  const { name, topic, title, rules } = testCase;
  const results = resultsOf(testCase);
  const facts = results.flatMap((cell) => [cell.outcome.label, ...cell.causes]);
  const text = [name, title, ...rules.map((rule) => rule.name), ...facts].join(' ').toLowerCase();
  const words = filter.value.toLowerCase().split(/\s+/);
  return (
    ['', topic].includes(topicPicker.value) &&
    SHOWS[showPicker.value](results) &&
    (chosenCause === '' || results.some((cell) => cell.causes.includes(chosenCause))) &&
    words.every((word) => text.includes(word))
  );
}

function applyFilter() {
  matching = allCases.filter(isWanted);
  grid = [];
  tabStop = null;
  markCause(chosenCause);
  const names = ['Case', ...report.runtimes.map((_, at) => runtimeName(report.runtimes, at))];
  matrix.replaceChildren(
    h('thead', '', h('tr', '', ...names.map((name) => headerCell('col', name)))),
  );
  byId('count', HTMLElement).textContent = `${matching.length} of ${allCases.length} cases`;
  addRows();
}

function addRows() {
  for (const testCase of matching.slice(grid.length, grid.length + ROWS_AT_A_TIME)) {
    if (matching[grid.length - 1]?.topic !== testCase.topic) addTopic(testCase.topic);
    const buttons = testCase.cells.map(
      (cell, column) => cell && cellButton(cell, grid.length, column),
    );
    const heading = headerCell(
      'row',
      h('span', '', testCase.title),
      h('code', 'faint', testCase.name),
    );
    const cells = buttons.map((button, column) =>
      h(
        'td',
        '',
        button && h('span', 'runtime faint', runtimeName(report.runtimes, column)),
        button,
      ),
    );
    matrix.lastElementChild?.append(h('tr', '', heading, ...cells));
    grid.push(buttons);
  }
  moreButton.hidden = grid.length === matching.length;
  moreButton.textContent = `Show more (${matching.length - grid.length} left)`;
}

/** @param {string} topic */
function addTopic(topic) {
  const count = matching.filter((testCase) => testCase.topic === topic).length;
  const heading = headerCell('rowgroup', topic || 'cases', h('span', 'faint', ` (${count})`));
  heading.colSpan = report.runtimes.length + 1;
  matrix.append(h('tbody', '', h('tr', '', heading)));
}

/**
 * @param {CellView} cell
 * @param {number} row
 * @param {number} column
 */
function cellButton({ outcome, share }, row, column) {
  const button = h('button', `badge ${outcome.tone}`, outcome.label, share && ` ${share}`);
  tabStop ??= button;
  button.tabIndex = button === tabStop ? 0 : -1;
  button.onclick = () => {
    openCell(matching[row], column);
    visitAddress(reportState());
  };
  button.onkeydown = (event) => moveFocus(event, row, column);
  button.onfocus = () => {
    if (tabStop) tabStop.tabIndex = -1;
    tabStop = button;
    button.tabIndex = 0;
  };
  return button;
}

/**
 * Moves to the next result in the direction of an arrow key.
 * @param {KeyboardEvent} event
 * @param {number} row
 * @param {number} column
 */
function moveFocus(event, row, column) {
  const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
    event.key
  ];
  if (!move || event.altKey || event.metaKey) return;
  event.preventDefault();
  let [r, c] = [row, column];
  do {
    [r, c] = [r + move[0], c + move[1]];
    if (r === grid.length) addRows();
  } while (grid[r]?.[c] === null);
  grid[r]?.[c]?.focus();
}

/**
 * @param {CaseView} testCase
 * @param {number} column
 */
function openCell(testCase, column) {
  const cell = testCase.cells[column];
  if (!cell) return;
  opened = { testCase, column };
  const tabs = testCase.cells.map((other, index) => {
    if (!other) return null;
    const tab = h(
      'button',
      'control tab',
      runtimeName(report.runtimes, index),
      badge(other.outcome),
    );
    tab.ariaPressed = String(index === column);
    tab.onclick = () => {
      openCell(testCase, index);
      amendAddress(reportState());
    };
    return tab;
  });
  byId('dialog-title', HTMLElement).textContent = testCase.title;
  byId('dialog-subtitle', HTMLElement).textContent = testCase.name;
  byId('details', HTMLElement).replaceChildren(
    h('nav', 'row', ...tabs),
    cellDetails(testCase, cell),
  );
  if (!dialog.open) dialog.showModal();
  tabs[column]?.focus();
}

function closeCell() {
  opened = null;
  dialog.close();
}

function filterState() {
  const show = showPicker.value === usualShow ? '' : showPicker.value;
  return { q: filter.value, topic: topicPicker.value, show, cause: chosenCause };
}

function reportState() {
  const runtime = opened && report.runtimes[opened.column].name;
  return { ...filterState(), case: opened?.testCase.name ?? null, runtime };
}

/** @param {URLSearchParams} state */
function showReportState(state) {
  const before = addressOf(filterState());
  filter.value = state.get('q') ?? '';
  topicPicker.value = state.get('topic') ?? '';
  if (topicPicker.selectedIndex < 0) topicPicker.value = '';
  showPicker.value = state.get('show') ?? '';
  if (showPicker.selectedIndex < 0) showPicker.value = usualShow;
  chosenCause = report.causes.find(({ name }) => name === state.get('cause'))?.name ?? '';
  // A table that stays as it is keeps the reader's place in it.
  if (!matrix.tHead || addressOf(filterState()) !== before) applyFilter();

  const testCase = allCases.find(({ name }) => name === state.get('case'));
  const column = report.runtimes.findIndex(({ name }) => name === state.get('runtime'));
  if (testCase?.cells[column]) openCell(testCase, column);
  else closeCell();
}

/** @param {string} name */
function chooseCause(name) {
  chosenCause = name;
  // The cases of a known cause are not among the failing ones.
  if (name !== '') [filter.value, topicPicker.value, showPicker.value] = ['', '', 'notable'];
  else showPicker.value = usualShow;
  applyFilter();
  visitAddress(reportState());
}

function startDialog() {
  byId('close', HTMLButtonElement).onclick = () => dialog.close();
  dialog.onclose = () => {
    if (dialog.open || !opened) return;
    opened = null;
    visitAddress(reportState());
  };
  // A selection that is dragged out of the dialog also ends in a click on the backdrop.
  let wasPressedOutside = false;
  dialog.onpointerdown = (event) => {
    wasPressedOutside = event.target === dialog;
  };
  dialog.onclick = (event) => {
    if (wasPressedOutside && event.target === dialog) dialog.close();
  };
}

function startReport() {
  document.title = `${report.conclusion.label} · loop-litmus`;
  byId('conclusion', HTMLElement).append(badge(report.conclusion));
  byId('about', HTMLElement).append(`Version ${report.toolVersion}. ${report.note ?? ''}`);
  byId('runtimes', HTMLElement).append(...report.runtimes.map(runtimeCard));
  const topics = new Set(allCases.map((testCase) => testCase.topic).filter(Boolean));
  topicPicker.append(...[...topics].map((topic) => new Option(topic, topic)));
  showCauses(report, chooseCause);
  startDialog();
  followAddress(showReportState);

  for (const control of [filter, topicPicker, showPicker]) {
    control.oninput = () => {
      applyFilter();
      (control === filter ? amendAddress : visitAddress)(reportState());
    };
  }
  moreButton.onclick = addRows;
  const nearEnd = new IntersectionObserver(([end]) => end.isIntersecting && addRows(), {
    rootMargin: '600px',
  });
  nearEnd.observe(moreButton);
  document.onkeydown = (event) => {
    if (event.key !== '/' || event.target === filter || dialog.open) return;
    event.preventDefault();
    filter.focus();
  };
}

startReport();
