// Steps through the orders of one program.

const explanation = /** @type {ExplainView} */ (pageData());
const accounts = unpackAccounts(explanation);
const rivalPicker = byId('rival', HTMLSelectElement);
const picker = byId('account', HTMLSelectElement);
const slider = byId('slider', HTMLInputElement);
const stepList = byId('steps', HTMLOListElement);
const listing = sourceListing(explanation.source);

// Every queue and phase keeps its place on the page, whichever step or order is shown.
const everyStep = accounts.flatMap((one) => one.steps);
const queueNames = new Set(everyStep.flatMap((step) => step.queues.map((queue) => queue.name)));
const phaseNames = new Set([...explanation.phases, ...everyStep.map((step) => step.phase)]);

const MOST_RIVALS = 3;
// As in the style sheet.
const SMALL_SCREEN = matchMedia('(max-width: 680px), (max-height: 500px)');

let account = accounts[0];
/** @type {Account | undefined} The order that `account` is compared with. */
let rival;
let position = 0;

/**
 * @param {string} id
 * @param {...(Node | string | null | false)} children
 */
function fill(id, ...children) {
  byId(id, HTMLElement).replaceChildren(
    ...children.filter((child) => child !== null && child !== false),
  );
}

/**
 * Scrolls a box, and not the page, until it shows one of its children.
 * @param {HTMLElement} box
 * @param {Element | null} child
 */
function reveal(box, child) {
  if (!(child instanceof HTMLElement)) return;
  const top = child.offsetTop - box.scrollTop;
  if (top < 0 || top + child.offsetHeight > box.clientHeight)
    box.scrollTop = child.offsetTop - box.clientHeight / 2;
}

/**
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {boolean} isCurrent
 */
function current(element, isCurrent) {
  element.ariaCurrent = isCurrent ? 'step' : null;
  return element;
}

/** @param {Step} step */
function showCallback({ callback, queue, races }) {
  const name = `the ${callback.label}${callback.place ? ` of ${callback.place}` : ''}`;
  const notes = races.map(({ decided, otherwise, more }) =>
    h(
      'div',
      'race warn',
      h('p', '', h('b', '', 'Race: '), `${decided}; then ${name} runs.`),
      ...otherwise.map((other) => h('p', 'faint', `Otherwise: ${other}.`)),
      more > 0 && h('p', 'faint', `And ${more} more.`),
    ),
  );
  const rivals = rivalsAt(account, accounts, position)
    .slice(0, MOST_RIVALS)
    .map(([other, order]) => h('p', 'race quiet', `In ${order}, ${other} runs here instead.`));
  const breaks =
    position === Math.min(account.breakingStep ?? Number.NaN, account.steps.length - 1);
  fill(
    'now',
    h('h2', 'caption', 'This step'),
    h('h3', '', callback.label),
    h('p', 'faint', `Queue: ${queue}`, callback.place && `. Scheduled at ${callback.place}`, '.'),
    ...notes,
    ...rivals,
    breaks &&
      h(
        'p',
        'race bad',
        h('b', '', 'The output breaks here. '),
        'This is what the nearest legal order does.',
      ),
  );
}

/** @param {Step} step */
function showQueues(step) {
  const rows = [...queueNames].flatMap((name) => {
    const { waiting = [], more = 0 } = step.queues.find((queue) => queue.name === name) ?? {};
    const chips = waiting.map(({ label, place }) =>
      h('span', 'callback', label, place && h('span', 'faint', ` ${place}`)),
    );
    const rest = more > 0 && h('span', 'faint', `and ${more} more`);
    return [current(h('dt', '', name), name === step.queue), h('dd', 'row', ...chips, rest)];
  });
  fill('queues', ...rows);
}

/** @param {Step} step */
function markSource(step) {
  for (const line of listing.querySelectorAll('.running, .waiting')) line.className = '';
  /** @type {(callback: CallbackView) => Element | null} */
  const lineOf = ({ line }) => (line ? listing.children.item(line - 1) : null);
  for (const callback of step.queues.flatMap((queue) => queue.waiting))
    lineOf(callback)?.classList.add('waiting');
  lineOf(step.callback)?.classList.add('running');
  reveal(listing, lineOf(step.callback));
}

/** @param {Step} step */
function showOutput(step) {
  const earlier = account.steps
    .slice(0, position)
    .flatMap(({ printed }) => printed.map((line) => `${line}\n`));
  fill(
    'output-title',
    account.problem ? 'Output so far of the nearest legal order' : 'Output so far',
  );
  const isLast = position === account.steps.length - 1;
  fill(
    'output',
    earlier.join(''),
    step.printed.length > 0 && h('mark', 'running', step.printed.join('\n')),
    isLast && h('span', 'faint', `(exit code ${account.exitCode})`),
  );
  const output = byId('output', HTMLElement);
  output.scrollTop = output.scrollHeight;
}

/** @param {number} index */
function showStep(index) {
  const last = account.steps.length - 1;
  position = Math.max(0, Math.min(index, last));
  const step = account.steps[position];
  if (!step) return;
  slider.value = String(position);
  byId('back', HTMLElement).ariaDisabled = String(position === 0);
  byId('next', HTMLElement).ariaDisabled = String(position === last);
  fill('position', `Step ${position + 1} of ${last + 1}`);
  fill('iteration', step.iteration === 0 ? 'Start-up' : `Iteration ${step.iteration}`);
  fill('phases', ...[...phaseNames].map((name) => current(h('li', '', name), name === step.phase)));
  const phases = byId('phases', HTMLElement);
  const phase = phases.querySelector('[aria-current]');
  if (phase instanceof HTMLElement) phases.scrollLeft = phase.offsetLeft - phases.clientWidth / 3;
  showCallback(step);
  showQueues(step);
  markSource(step);
  showOutput(step);
  stepList.querySelector('.running')?.classList.remove('running');
  stepList.children[position].firstElementChild?.classList.add('running');
  reveal(stepList, stepList.children[position]);
}

/**
 * @param {Step} step
 * @param {number} index
 */
function stepItem({ callback, races, printed }, index) {
  const button = h(
    'button',
    '',
    h('span', 'faint', String(index + 1)),
    h('span', 'label', callback.label, printed.length > 0 && h('code', 'faint', ` ${printed[0]}`)),
    races.length > 0 && badge({ label: 'race', tone: 'warn' }),
    index === account.breakingStep && badge({ label: 'breaks', tone: 'bad' }),
    h('span', 'faint', callback.place),
  );
  // The arrow keys reach every step, so Tab need not stop at each.
  button.tabIndex = -1;
  button.onclick = () => goToStep(index);
  return h('li', '', button);
}

/** @param {number} wanted The place of the order to compare with, if it parts from this one. */
function showParting(wanted) {
  const others = accounts.filter((other) => account.sides[other.index]);
  rival = others.find((other) => other.index === wanted) ?? others[0];
  byId('parting', HTMLElement).hidden = !rival;
  if (!rival) return;
  rivalPicker.replaceChildren(...others.map(({ name, index }) => new Option(name, String(index))));
  rivalPicker.value = String(rival.index);
  fill('headline', partingHeadline(account, rival));
  fill('jump', `Go to step ${Math.min(partingStep() + 1, account.steps.length)}`);
  fill('sides', sideOfParting(account, rival), sideOfParting(rival, account));
}

function partingStep() {
  return account.sides[rival?.index ?? -1]?.step ?? 0;
}

/** @param {Account} chosen */
function showAccount(chosen) {
  account = chosen;
  picker.selectedIndex = account.index;
  for (const part of document.querySelectorAll('nav, #printed, #middle, #right')) {
    part.toggleAttribute('hidden', account.steps.length === 0);
  }
  slider.max = String(account.steps.length - 1);
  stepList.replaceChildren();
  for (const item of account.steps.map(stepItem)) stepList.append(item);
  fill('problem', account.problem && problemCard(account.problem));
  fill('schedule', ...(account.schedule ? ['Schedule ', h('code', '', account.schedule)] : []));
}

function explainState() {
  return { view: account.index + 1, against: rival ? rival.index + 1 : null, step: position + 1 };
}

/** @param {URLSearchParams} state */
function showExplainState(state) {
  /** @type {(key: string) => number} Counted from 0, or -1 if it is not given. */
  const place = (key) => (Number.parseInt(state.get(key) ?? '', 10) || 0) - 1;
  showAccount(accounts[place('view')] ?? accounts[0]);
  showParting(place('against'));
  showStep(state.has('step') ? place('step') : (account.breakingStep ?? 0));
}

/** On a small screen, scrolls until the source and the output are both under the controls. */
function bringStageIntoView() {
  if (!SMALL_SCREEN.matches) return;
  const { top, bottom } = byId('left', HTMLElement).getBoundingClientRect();
  const controls = byId('controls', HTMLElement).offsetHeight;
  if (top < controls || bottom > innerHeight) scrollBy(0, top - controls - 4);
}

/** @param {number} index */
function goToStep(index) {
  showStep(index);
  bringStageIntoView();
  amendAddress(explainState());
}

/** @param {number} index It wraps around. */
function goToAccount(index) {
  const [left, chosen] = [account, accounts[(index + accounts.length) % accounts.length]];
  showAccount(chosen);
  showParting(chosen === rival ? left.index : (rival?.index ?? -1));
  showStep(account.breakingStep ?? position);
  visitAddress(explainState());
}

function goToNextRace() {
  const racy = account.steps.flatMap((step, index) => (step.races.length > 0 ? [index] : []));
  goToStep(racy.find((index) => index > position) ?? racy[0] ?? position);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  arrowleft: () => goToStep(position - 1),
  arrowright: () => goToStep(position + 1),
  home: () => goToStep(0),
  end: () => goToStep(account.steps.length),
  r: goToNextRace,
  '[': () => goToAccount(account.index - 1),
  ']': () => goToAccount(account.index + 1),
};

function startExplanation() {
  document.title = `${explanation.file} · loop-litmus explain`;
  fill('file', explanation.file);
  fill('about', [`${explanation.setting}.`, ...explanation.notes].join(' '));
  byId('program', HTMLElement).append(listing);
  picker.append(...accounts.map(({ name, summary }) => new Option(`${name}: ${summary}`)));
  followAddress(showExplainState);

  picker.onchange = () => goToAccount(picker.selectedIndex);
  rivalPicker.onchange = () => {
    showParting(Number(rivalPicker.value));
    visitAddress(explainState());
  };
  slider.oninput = () => goToStep(slider.valueAsNumber);
  byId('jump', HTMLElement).onclick = () => goToStep(partingStep());
  byId('back', HTMLElement).onclick = KEYS.arrowleft;
  byId('next', HTMLElement).onclick = KEYS.arrowright;
  document.onkeydown = (event) => {
    const action = KEYS[event.key.toLowerCase()];
    // Many keyboards need AltGr or Option for a bracket.
    const isShortcut = (event.altKey || event.ctrlKey) && !'[]'.includes(event.key);
    if (!action || isShortcut || event.metaKey) return;
    event.preventDefault();
    action();
  };
}

startExplanation();
