// The tally of causes above the table.

// More causes than this are folded away until they are asked for.
const MOST_CAUSES = 5;

/**
 * @param {CauseView} cause
 * @param {RuntimeView[]} runtimes
 * @param {(name: string) => void} choose
 */
function causeItem({ name, title, harm, counts }, runtimes, choose) {
  const badges = counts.map(([column, count, tone]) =>
    h('span', `badge ${tone}`, `${count} on `, runtimeName(runtimes, column)),
  );
  const button = h(
    'button',
    'row',
    h('span', 'label', h('span', 'sentence', title), h('code', 'faint', `${name} · ${harm}`)),
    ...badges,
  );
  button.value = name;
  button.onclick = () => choose(button.ariaPressed === 'true' ? '' : name);
  return h('li', '', button);
}

/**
 * @param {ReportView} view
 * @param {(name: string) => void} choose Gets the empty string when a choice is undone.
 */
function showCauses({ causes, runtimes }, choose) {
  const list = byId('cause-list', HTMLUListElement);
  const unfold = byId('all-causes', HTMLButtonElement);
  const items = causes.map((cause) => causeItem(cause, runtimes, choose));
  const sizes = causes.map(({ counts }) => counts.reduce((sum, [, count]) => sum + count, 0));
  const commonest = sizes.indexOf(Math.max(...sizes));
  // The worst come first, and the commonest is seldom among them.
  const shown = commonest < MOST_CAUSES ? MOST_CAUSES : MOST_CAUSES - 1;
  items.forEach((item, at) => item.classList.toggle('folded', at >= shown && at !== commonest));
  if (causes.length > 1) {
    items[commonest].querySelector('.label')?.after(badge({ label: 'commonest', tone: 'quiet' }));
  }
  list.append(...items);
  byId('causes', HTMLElement).hidden = causes.length === 0;
  byId('cause-count', HTMLElement).textContent = `Causes (${causes.length}), worst first`;
  unfold.hidden = causes.length <= MOST_CAUSES;
  unfold.onclick = () => {
    unfold.textContent = list.classList.toggle('unfolded') ? 'Show fewer' : 'Show all';
  };
}

/** @param {string} chosen */
function markCause(chosen) {
  for (const button of byId('cause-list', HTMLElement).querySelectorAll('button'))
    button.ariaPressed = String(button.value === chosen);
}
