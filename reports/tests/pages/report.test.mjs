// Every file of `--report`, read by something that we did not write.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { marked } from 'marked';
import { MARKUP, assertFitsItsWidth, folder, litmus, open, read, write } from './support.mjs';

const CONTROLS = '\u0001\u001b[2J\r\uffff';
const ODD_PATH = 'cases/odd/a, <b>&"::%.cjs';

function writeCase(name, title, orders, body) {
  const lists = orders.map(
    (lines) => `[[order]]\nlines = ${JSON.stringify(lines)}\nseen = ["node@20"]\n`,
  );
  write(
    name,
    `/* litmus\nversion = 1\ntitle = ${JSON.stringify(title)}\nenv.UV_THREADPOOL_SIZE = "2"\n${lists.join('')}*/\n${body}\n`,
  );
}

writeCase(
  'cases/queues/ticks.cjs',
  'Ticks first',
  [['tick', 'promise']],
  "Promise.resolve().then(() => console.log('promise'));\nprocess.nextTick(() => console.log('tick'));",
);
writeCase(
  'cases/timers/race.cjs',
  'A race',
  [
    ['timeout', 'immediate'],
    ['immediate', 'timeout'],
  ],
  "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));",
);
writeCase(
  'cases/timers/unmodelled.cjs',
  'A child process',
  [],
  "require('child_process').execSync('true');",
);
writeCase(
  ODD_PATH,
  `${MARKUP}\n::warning::${CONTROLS}`,
  [],
  `Promise.resolve().then(() => console.log(${JSON.stringify(MARKUP)}));
process.nextTick(() => console.log(${JSON.stringify(`${CONTROLS}.`)}));
console.log('::error::from the program');`,
);

const runtimes = [
  '--runtime',
  'right=reference',
  '--runtime',
  'wrong=reference:break=ticks-before-microtasks',
];
const stdout = litmus(
  ['test', '--cases', 'cases', '--profile', 'node@20', ...runtimes, '--report', 'out'],
  1,
  {
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: folder,
  },
);

const rowOf = (page, text) => page.getByRole('row').filter({ hasText: text });

test('report.json meets its schema, and the schema names every field', () => {
  const schema = JSON.parse(read('out/report.schema.json'));
  const meets = new Ajv({ strictTypes: false }).compile(schema);
  const report = JSON.parse(read('out/report.json'));
  assert.ok(meets(report), JSON.stringify(meets.errors));

  const cell = report.cases.flatMap((one) => one.cells).find((one) => one.gate === 'violation');
  const { $defs } = schema;
  for (const [value, ...parts] of [
    [report, schema],
    [report.runtimes[0], $defs.runtime],
    [report.cases[0], $defs.case],
    [cell, $defs.cell],
    [cell.outputs[0], $defs.output, $defs.violation],
    [cell.outputs[0].nearest, $defs.order],
  ]) {
    assert.deepEqual(
      new Set(Object.keys(value)),
      new Set(parts.flatMap((part) => Object.keys(part.properties).filter((key) => key in value))),
    );
  }
  delete cell.outputs[0].observed;
  assert.ok(!meets(report));
});

test("junit.xml is read by Chromium's XML parser", async (t) => {
  const page = await open(t, 'out/index.html');
  const suite = await page.evaluate((xml) => {
    const wrong = new DOMParser()
      .parseFromString(xml, 'application/xml')
      .querySelector('testsuites > [name=wrong]');
    return {
      counts: ['tests', 'failures', 'errors'].map((name) => wrong.getAttribute(name)),
      failures: [...wrong.querySelectorAll('failure')].map((failure) => failure.textContent),
    };
  }, read('out/junit.xml'));
  assert.deepEqual(suite.counts, ['4', '2', '1']);
  const odd = suite.failures.find((text) => text.startsWith(`${ODD_PATH}:1\n`));
  assert.ok(odd.includes(MARKUP) && odd.includes('\\u{1b}[2J'), odd);
});

test("junit.xml has only the attributes that Jenkins's xUnit plugin allows", async (t) => {
  const page = await open(t, 'out/index.html');
  const used = await page.evaluate((xml) => {
    const elements = new DOMParser().parseFromString(xml, 'application/xml').querySelectorAll('*');
    return [...elements].map((one) => [one.tagName, ...one.getAttributeNames()].join(' '));
  }, read('out/junit.xml'));
  assert.deepEqual([...new Set(used)].sort(), [
    'error type message',
    'failure type message',
    'properties',
    'property name value',
    'skipped type message',
    'testcase name classname time',
    'testsuite name tests failures errors time skipped',
    'testsuites name tests failures errors time',
  ]);
});

test('summary.md renders to its own markup and no other', () => {
  const html = marked.parse(read('out/summary.md'));
  const tags = new Set([...html.matchAll(/<(\w+|!)/g)].map((match) => match[1]));
  assert.equal([...tags].sort().join(' '), 'code h1 h2 h3 p pre strong table tbody td th thead tr');
  assert.match(
    html,
    /<td>line 2 cannot be &quot;&lt;\/script&gt;.*\|\*a\* \[b\]\(c\).*runs\)<\/td>/,
  );
});

test('the only workflow commands are our annotations, on the lines of the cases', () => {
  const commands = stdout.split(/[\r\n]/).filter((line) => line.trimStart().startsWith('::'));
  const files = commands.map(
    (line) => /^::error file=([^,:]+),line=\d+,title=[^,:]+::/.exec(line)?.[1],
  );
  const unmodelled = 'cases/timers/unmodelled.cjs';
  assert.deepEqual(files.map(decodeURIComponent), [
    ODD_PATH,
    'cases/queues/ticks.cjs',
    unmodelled,
    unmodelled,
  ]);
  assert.ok(!stdout.includes('\u001b'));
});

test('a cell opens the source, the orders, the diff and the rule, by keyboard', async (t) => {
  const page = await open(t, 'out/index.html');
  await page.keyboard.press('/');
  await page.keyboard.type('ticks first');
  assert.equal(await page.getByRole('status').textContent(), '1 of 4 cases');
  for (const key of ['Tab', 'Tab', 'Tab', 'ArrowRight', 'ArrowRight', 'Enter'])
    await page.keyboard.press(key);
  const details = await page.getByRole('dialog').innerText();
  for (const text of [
    'process.nextTick',
    'UV_THREADPOOL_SIZE=2',
    'output line 1 cannot be',
    'Printed\n\npromise\ntick',
    'Not seen: it is legal',
    'nearest',
    'Order 1',
    'not seen',
    'in 3 of 3 runs',
    'ticks-before-microtasks',
  ]) {
    assert.ok(details.includes(text), `${text} in ${details}`);
  }
  assert.match(await page.locator('.diff li:has(b)').textContent(), /^promise/);
  await page.getByRole('button', { name: 'right' }).click();
  assert.match(await page.getByRole('dialog').innerText(), /seen 3 of 3/);
  await page.keyboard.press('Escape');
  assert.equal(await page.locator(':focus').textContent(), 'violation');
});

test('the pickers narrow the table', async (t) => {
  const page = await open(t, 'out/index.html');
  assert.equal(await page.getByRole('status').textContent(), '3 of 4 cases');
  await page.getByLabel('Results', { exact: true }).selectOption('ran');
  assert.equal(await page.getByRole('status').textContent(), '4 of 4 cases');
  await page.getByLabel('Results', { exact: true }).selectOption('failing');
  await page.getByLabel('Topic').selectOption('timers');
  assert.match(
    (await page.locator('th[scope=row]').allTextContents()).join('|'),
    /^A child process[^|]*$/,
  );
});

test('causes are tallied, and one narrows the table to its cases', async (t) => {
  const page = await open(t, 'out/index.html');
  assert.match(await page.locator('#runtimes').innerText(), /2 violations/);
  await page.getByRole('button', { name: /ticks-before-microtasks.*2 on wrong/ }).click();
  assert.equal(await page.getByRole('status').textContent(), '2 of 4 cases');
});

test('a reload keeps the filters and the open case, and Back undoes each in turn', async (t) => {
  const page = await open(t, 'out/index.html');
  const shown = async () => [
    await page.getByLabel('Topic').inputValue(),
    await page.locator('#count').textContent(),
    await page.getByRole('dialog').isVisible(),
  ];
  await page.getByLabel('Topic').selectOption('queues');
  await page.locator('td').getByRole('button', { name: 'violation' }).click();
  await page.reload();
  assert.deepEqual(await shown(), ['queues', '1 of 4 cases', true]);
  assert.equal(await page.locator('.tab[aria-pressed=true]').textContent(), 'wrongviolation');
  await page.goBack();
  assert.deepEqual(await shown(), ['queues', '1 of 4 cases', false]);
  await page.goBack();
  assert.deepEqual(await shown(), ['', '3 of 4 cases', false]);
});

test('the source can be copied, or selected by a drag that ends outside the dialog', async (t) => {
  const page = await open(t, 'out/index.html', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await rowOf(page, 'Ticks first').getByRole('button', { name: 'violation' }).click();
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, read('cases/queues/ticks.cjs').trimEnd());
  await page.locator('.source li').first().hover();
  await page.mouse.down();
  await page.mouse.move(2, 2);
  await page.mouse.up();
  assert.ok(await page.getByRole('dialog').isVisible());
  await page.mouse.click(2, 2);
  assert.ok(!(await page.getByRole('dialog').isVisible()));
});

test('markup stays text on the page, which fits a phone', async (t) => {
  const page = await open(t, 'out/index.html', {
    viewport: { width: 360, height: 700 },
    colorScheme: 'dark',
  });
  await assertFitsItsWidth(page);
  const verdict = await rowOf(page, 'Ticks first')
    .getByRole('button', { name: 'violation' })
    .boundingBox();
  assert.ok(verdict.x + verdict.width <= 360);
  await rowOf(page, 'onerror').getByRole('button', { name: 'violation' }).click();
  for (const part of ['#dialog-title', '.diff'])
    assert.ok((await page.locator(part).textContent()).includes(MARKUP));
  assert.equal(await page.locator('img').count(), 0);
});

test('2,000 cases on 6 runtimes are drawn a part at a time, and all can be reached', async (t) => {
  const small = JSON.parse(read('out/report.json'));
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const cases = Array.from({ length: 2000 }, (_, n) => {
    const like = small.cases[n % small.cases.length];
    const cells = names.map((runtime, column) => ({ ...like.cells[1 + (column % 2)], runtime }));
    return { ...like, name: `case_${n}_`, topic: `topic ${n % 20}`, cells };
  });
  write(
    'large.json',
    JSON.stringify({
      ...small,
      cases,
      runtimes: names.map((name) => ({ ...small.runtimes[1], name })),
    }),
  );
  litmus(['report', 'large.json', '--report', 'large'], 1);
  assert.ok(Buffer.byteLength(read('large/summary.md')) < 1 << 20, 'GitHub takes the summary');

  const page = await open(t, 'large/index.html');
  const rows = page.locator('th[scope=row]');
  assert.ok((await rows.count()) < 1000);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await rows.nth(400).waitFor();
  await page.getByLabel('Filter').fill('case_1997_');
  await page.locator('td button').last().click();
  assert.equal(await page.locator('#dialog-subtitle').textContent(), 'case_1997_');
});

/** A report of one failing case, copied once for each of `faults`, on runtimes of these names. */
function writeReport(name, faults, runtimes) {
  const small = JSON.parse(read('out/report.json'));
  const like = small.cases.find((one) => one.name === 'queues::ticks');
  const cases = faults.map(([callback, fault], n) => {
    const cell = structuredClone(like.cells[2]);
    const misplaced = { callback, fault, rival: 'timer', names_the_rule: false };
    Object.assign(cell.outputs[0], { misplaced, diagnosis: [] });
    return { ...like, name: `case_${n}`, cells: runtimes.map((runtime) => ({ ...cell, runtime })) };
  });
  const columns = runtimes.map((one) => ({ ...small.runtimes[2], name: one }));
  write(`${name}.json`, JSON.stringify({ ...small, cases, runtimes: columns }));
  litmus(['report', `${name}.json`, '--report', name], 1);
  return `${name}/index.html`;
}

test('the commonest cause shows without unfolding, behind many worse ones', async (t) => {
  const worse = [...'abcdefg'].map((name) => [name, 'lost']);
  const common = Array.from({ length: 3 }, () => ['port close', 'early']);
  const page = await open(t, writeReport('common', [...worse, ...common], ['bun']));
  const shown = await page.locator('#cause-list li:visible').allInnerTexts();
  assert.equal(shown.length, 5);
  assert.match(shown.at(-1), /port close[^]*commonest[^]*3 on bun/);
});

test('a failure that names no rule says what Node does', async (t) => {
  const page = await open(t, writeReport('ruleless', [['tick', 'late']], ['bun']));
  await page.locator('td button').click();
  assert.match(await page.locator('#details').innerText(), /Node first prints "tick"/);
});

for (const width of [360, 1280]) {
  test(`long paths as runtimes' names fit a width of ${width}, and stay apart`, async (t) => {
    const names = ['old', 'new'].map((age) => `/home/${age}/${'a_long_folder/'.repeat(12)}bun`);
    const viewport = { width, height: 700 };
    const page = await open(t, writeReport('paths', [['tick', 'late']], names), { viewport });
    await assertFitsItsWidth(page);
    assert.deepEqual(await page.locator('#runtimes h2').allTextContents(), names);
    assert.equal(new Set(await page.locator('#cause-list .badge').allTextContents()).size, 2);
    const { x, width: own } = await page.locator('td button').last().boundingBox();
    assert.ok(x + own <= width);
    await page.locator('td button').last().click();
    assert.ok(await page.locator('dialog').evaluate((it) => it.scrollWidth <= it.clientWidth));
  });
}
