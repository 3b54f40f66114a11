// A page of timelines: one section for each finding, with its runs drawn to one scale.

/** @typedef {{ start_ms: number, end_ms: number, label: string, role: string }} TimelineSpan */
/** @typedef {{ name: string, spans: TimelineSpan[] }} RunTimeline */
/**
 * @typedef {{
 *   badge: [string, string], heading: string, facts: [string, string][], timelines: RunTimeline[],
 * }} TimelineSection
 */

/** @type {Record<string, string>} */
const ROLE_NAMES = { delayed: 'delayed', overtaking: 'overtakes', output: 'printed' };

/** @param {number} ms */
const shownTime = (ms) => `${Math.round(ms * 10) / 10} ms`;

/** @param {RunTimeline} timeline */
const originOf = (timeline) => Math.min(...timeline.spans.map((span) => span.start_ms));

/**
 * @param {RunTimeline} timeline
 * @param {number} length The milliseconds that a whole track stands for.
 */
function drawTimeline(timeline, length) {
  const origin = originOf(timeline);
  const rows = timeline.spans.map((span) => {
    const bar = h('span', 'bar');
    bar.style.left = `${((span.start_ms - origin) / length) * 98}%`;
    bar.style.width = `${((span.end_ms - span.start_ms) / length) * 98}%`;
    const role = ROLE_NAMES[span.role];
    const label = h('span', 'label', role ? h('b', '', `${role} `) : null, span.label);
    const time = h('span', 'time', shownTime(span.end_ms - origin));
    return h('li', span.role, label, h('span', 'track', bar), time);
  });
  return h('div', 'timeline', h('h3', '', timeline.name), h('ol', '', ...rows));
}

/** @param {TimelineSection} section */
function drawSection({ badge: [label, tone], heading, facts, timelines }) {
  const lengths = timelines.flatMap((timeline) =>
    timeline.spans.map((span) => span.end_ms - originOf(timeline)),
  );
  const length = Math.max(1, ...lengths);
  const rows = facts.flatMap(([name, text]) => [h('dt', '', name), h('dd', '', text)]);
  return h(
    'section',
    'card stack',
    h('h2', '', h('span', `badge ${tone}`, label), ' ', heading),
    h('dl', 'findings', ...rows),
    h('div', 'timelines', ...timelines.map((timeline) => drawTimeline(timeline, length))),
  );
}

function drawTimelinePage() {
  const page = /** @type {{ title: string, intro: string[], sections: TimelineSection[] }} */ (
    pageData()
  );
  document.title = page.title;
  byId('page', HTMLElement).append(
    h('h1', '', page.title),
    ...page.intro.map((text) => h('p', '', text)),
    ...page.sections.map(drawSection),
  );
}

drawTimelinePage();
