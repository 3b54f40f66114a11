// Steps through the orders of one program.

const explanation = /** @type {ExplainView} */ (pageData());
const picker = byId('account', HTMLSelectElement);
const slider = byId('slider', HTMLInputElement);
const stepList = byId('steps', HTMLOListElement);
const listing = sourceListing(explanation.source);

// Every queue and phase keeps its place on the page, whichever step or order is shown.
const everyStep = explanation.accounts.flatMap((one) => one.steps);
const queueNames = new Set(everyStep.flatMap((step) => step.queues.map((queue) => queue.name)));
const phaseNames = new Set([...explanation.phases, ...everyStep.map((step) => step.phase)]);

let account = explanation.accounts[0];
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

/** @param {StepView} step */
function showCallback({ callback, queue, races }) {
  const notes = races.map(({ decided, otherwise }) =>
    h(
      'div',
      'race warn',
      h('p', '', h('b', '', 'Race: '), decided),
      ...otherwise.map((other) => h('p', 'faint', `Otherwise: ${other}`)),
    ),
  );
  const breaks =
    position === Math.min(account.breakingStep ?? Number.NaN, account.steps.length - 1);
  fill(
    'now',
    h('h2', 'caption', 'This step'),
    h('h3', '', callback.label),
    h('p', 'faint', `Queue: ${queue}`, callback.place && `. Scheduled at ${callback.place}`, '.'),
    ...notes,
    breaks &&
      h(
        'p',
        'race bad',
        h('b', '', 'The output breaks here. '),
        'This is what the nearest legal order does.',
      ),
  );
}

/** @param {StepView} step */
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

/** @param {StepView} step */
function markSource(step) {
  for (const line of listing.querySelectorAll('.running, .waiting')) line.className = '';
  /** @type {(callback: CallbackView) => Element | null} */
  const lineOf = ({ line }) => (line ? listing.children.item(line - 1) : null);
  for (const callback of step.queues.flatMap((queue) => queue.waiting))
    lineOf(callback)?.classList.add('waiting');
  lineOf(step.callback)?.classList.add('running');
  reveal(listing, lineOf(step.callback));
}

/** @param {StepView} step */
function showOutput(step) {
  const earlier = account.steps
    .slice(0, position)
    .flatMap(({ printed }) => printed.map((line) => `${line}\n`));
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
  showCallback(step);
  showQueues(step);
  markSource(step);
  showOutput(step);
  stepList.querySelector('.running')?.classList.remove('running');
  stepList.children[position].firstElementChild?.classList.add('running');
  reveal(stepList, stepList.children[position]);
}

/**
 * @param {StepView} step
 * @param {number} index
 */
function stepItem({ callback, races }, index) {
  const button = h(
    'button',
    '',
    h('span', 'faint', String(index + 1)),
    h('span', 'label', callback.label),
    races.length > 0 && badge({ label: 'race', tone: 'warn' }),
    index === account.breakingStep && badge({ label: 'breaks', tone: 'bad' }),
    h('span', 'faint', callback.place),
  );
  // The arrow keys reach every step, so Tab need not stop at each.
  button.tabIndex = -1;
  button.onclick = () => showStep(index);
  return h('li', '', button);
}

/** @param {NonNullable<AccountView['parting']>} parting */
function partingCard({ step, other, sentences }) {
  const jump = h('button', 'control', `Go to step ${Math.min(step + 1, account.steps.length)}`);
  jump.onclick = () => showStep(step);
  const lines = sentences.map((sentence) => h('p', 'sentence', `${sentence}.`));
  return h(
    'section',
    'card stack',
    h('h2', 'caption', `Where it parts from ${other}`),
    ...lines,
    jump,
  );
}

/** @param {number} index */
function showAccount(index) {
  picker.selectedIndex = (index + picker.length) % picker.length;
  account = explanation.accounts[picker.selectedIndex];
  for (const part of document.querySelectorAll('nav, #middle, #right')) {
    part.toggleAttribute('hidden', account.steps.length === 0);
  }
  slider.max = String(account.steps.length - 1);
  stepList.replaceChildren();
  for (const item of account.steps.map(stepItem)) stepList.append(item);
  fill(
    'verdict',
    account.problem && problemCard(account.problem),
    account.parting && partingCard(account.parting),
  );
  fill('schedule', ...(account.schedule ? ['Schedule ', h('code', '', account.schedule)] : []));
  showStep(account.breakingStep ?? position);
}

function showNextRace() {
  const racy = account.steps.flatMap((step, index) => (step.races.length > 0 ? [index] : []));
  showStep(racy.find((index) => index > position) ?? racy[0] ?? position);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  arrowleft: () => showStep(position - 1),
  arrowright: () => showStep(position + 1),
  home: () => showStep(0),
  end: () => showStep(account.steps.length),
  r: showNextRace,
  '[': () => showAccount(picker.selectedIndex - 1),
  ']': () => showAccount(picker.selectedIndex + 1),
};

function startExplanation() {
  document.title = `${explanation.file} · loop-litmus explain`;
  fill('file', explanation.file);
  fill('about', [`${explanation.setting}.`, ...explanation.notes].join(' '));
  byId('program', HTMLElement).append(listing);
  picker.append(
    ...explanation.accounts.map(({ name, summary }) => new Option(`${name}: ${summary}`)),
  );
  showAccount(0);

  picker.onchange = () => showAccount(picker.selectedIndex);
  slider.oninput = () => showStep(slider.valueAsNumber);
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
