// A passing and the failing run of a flaky test, side by side and to one scale.

/** @typedef {{ label: string, start_ms: number | null, end_ms: number | null, role: string | null }} HuntMoment */

/** What each side of a race is called. @type {Record<string, string>} */
const SIDE_NAMES = { delayed: 'late', overtaking: 'does not wait', cause: 'the delay falls here' };

/** @param {number} ms */
const inMs = (ms) => `${ms < 10 ? Math.round(ms * 10) / 10 : Math.round(ms)} ms`;

/** @param {HuntMoment} moment */
function timesOf({ start_ms: start, end_ms: end }) {
  if (start === null) return 'had not begun when the test failed';
  if (end === null) return `from ${inMs(start)}; not done when the test failed`;
  return start === end ? `at ${inMs(start)}` : `${inMs(start)} to ${inMs(end)}`;
}

/**
 * @param {HuntMoment} moment
 * @param {number} length The milliseconds that a whole track stands for.
 */
function drawMoment(moment, length) {
  const { label, role, start_ms: start, end_ms: end } = moment;
  const track = h('span', 'track');
  if (start !== null) {
    const bar = track.appendChild(h('span', end === null ? 'bar open' : 'bar'));
    bar.style.left = `${(start / length) * 98}%`;
    bar.style.width = `${(((end ?? length) - start) / length) * 98}%`;
  }
  const side = role && h('b', '', `${SIDE_NAMES[role]}: `);
  const text = h('span', 'label', side || null, label, h('small', '', timesOf(moment)));
  return h('li', role ?? 'plain', text, track);
}

/**
 * @param {string} name
 * @param {HuntMoment[]} moments In the order in which they took effect.
 * @param {number} length
 */
function drawRun(name, moments, length) {
  const [first, second] = moments.filter(({ role }) => role && role !== 'cause');
  const order = second && `First ${first.label}, then ${second.label}.`;
  const ticks = [0, length / 2, length].map((ms) => h('span', '', inMs(ms)));
  return h(
    'div',
    'run',
    h('h4', 'caption', name),
    h('p', 'order', order || null),
    h('div', 'axis', h('span', ''), h('span', 'ticks', ...ticks)),
    h('ol', '', ...moments.map((moment) => drawMoment(moment, length))),
  );
}

function drawLegend() {
  /** @type {(role: string, bar: string, text: string) => HTMLElement} */
  const key = (role, bar, text) => h('span', role, h('span', bar), text);
  return h(
    'p',
    'legend row',
    key('delayed', 'bar', 'comes late'),
    key('overtaking', 'bar', 'does not wait for it'),
    key('cause', 'bar', 'was delayed in the failing run'),
    key('plain', 'bar', 'other calls, from start to last callback'),
    key('plain', 'bar open', 'not done'),
  );
}

/** @type {(passing: HuntMoment[], failing: HuntMoment[]) => HTMLElement} */
function drawRuns(passing, failing) {
  const times = [...passing, ...failing].map((moment) => moment.end_ms ?? moment.start_ms ?? 0);
  const length = Math.max(1, ...times) * 1.05;
  return h(
    'div',
    'stack',
    h('h3', '', 'The two that change places'),
    h(
      'div',
      'runs',
      drawRun('A passing run', passing, length),
      drawRun('The failing run', failing, length),
    ),
    drawLegend(),
  );
}
