// The page of `explain --html`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MARKUP, assertFitsItsWidth, litmus, open, read, write } from './support.mjs';

write(
  'race.cjs',
  `setTimeout(() => console.log('timeout'), 1);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log(${JSON.stringify(MARKUP)});
`,
);
write('wrong.txt', `${MARKUP}\npromise\ntick\nimmediate\ntimeout\n`);
litmus(['explain', 'race.cjs', '--profile', 'node@20', '--html', 'race.html'], 0);

const textOf = (page, selector) => page.locator(selector).innerText();

/** Steps forward until the step that prints `line`. */
async function stepTo(page, line) {
  for (let steps = 0; steps < 20; steps++) {
    if ((await page.locator('#output mark').allTextContents()).includes(line)) return;
    await page.keyboard.press('ArrowRight');
  }
  assert.fail(`no step prints ${line}`);
}

test('each step shows its line, its phase, the queues and the output so far', async (t) => {
  const page = await open(t, 'race.html');
  assert.equal((await textOf(page, '#output')).trim(), MARKUP);
  const queues = await textOf(page, '#queues');
  for (const line of [1, 2, 3, 4]) assert.ok(queues.includes(`line ${line}`), queues);

  await stepTo(page, 'immediate');
  assert.match(await textOf(page, '.source .running'), /^setImmediate/);
  assert.equal(await textOf(page, '#phases [aria-current]'), 'check');
  assert.match(await textOf(page, '#output'), /tick\npromise\n/);
  assert.doesNotMatch(await textOf(page, '#queues'), /line [234]/);

  await page.keyboard.press('End');
  assert.match(await textOf(page, '#output'), /exit code 0/);
  await page.keyboard.press('Home');
  assert.match(await textOf(page, '#position'), /^Step 1 of/);
  assert.equal(await page.locator('img').count(), 0);
});

test('the picker holds the other order, and the page names the race between them', async (t) => {
  const page = await open(t, 'race.html', {
    viewport: { width: 360, height: 700 },
    colorScheme: 'dark',
  });
  await page.keyboard.press('r');
  assert.match(await textOf(page, '#now'), /Race: .*timer of line 1.*immediate of line 2 runs/);
  assert.match(await textOf(page, '#now'), /In order 2, the 1 ms timer of line 1 runs here/);
  await assertFitsItsWidth(page);
  const endings = [];
  for (const other of ['order 2', 'order 1']) {
    assert.equal(await page.locator('#rival :checked').textContent(), other);
    await page.keyboard.press('End');
    endings.push((await textOf(page, '#output')).match(/timeout|immediate/g).join(' '));
    await page.keyboard.press(']');
  }
  assert.deepEqual(endings.sort(), ['immediate timeout', 'timeout immediate']);
});

test('an impossible output opens where it breaks, with the rule', async (t) => {
  litmus(
    [
      'explain',
      'race.cjs',
      '--profile',
      'node@20',
      '--output',
      'wrong.txt',
      '--html',
      'wrong.html',
    ],
    1,
  );
  const page = await open(t, 'wrong.html');
  assert.match(await textOf(page, '#now'), /breaks here/);
  assert.match(await textOf(page, '.source .running'), /^process.nextTick/);
  assert.match(await textOf(page, '#problem'), /ticks-before-microtasks/);
  assert.match(await textOf(page, '#output-title'), /nearest legal order/i);
  assert.ok((await page.locator('#problem h3').boundingBox()).y < 200);
});

test("the browser's loop has its own phases and queues", async (t) => {
  write(
    'page.js',
    "setTimeout(() => console.log('timeout'));\nrequestAnimationFrame(() => console.log('frame'));",
  );
  litmus(['explain', 'page.js', '--profile', 'browser', '--html', 'page.html'], 0);
  const page = await open(t, 'page.html');
  await stepTo(page, 'frame');
  assert.equal(await textOf(page, '#phases [aria-current]'), 'rendering');
  assert.doesNotMatch(
    (await textOf(page, '#phases')) + (await textOf(page, '#queues')),
    /poll|ticks|immediates/,
  );
});

function explainStats(count) {
  const name = `stats-${count}`;
  write(
    `${name}.cjs`,
    `for (let i = 1; i <= ${count}; i++) require('fs').stat('.', () => console.log('stat', i));`,
  );
  litmus(['explain', `${name}.cjs`, '--profile', 'node@20', '--html', `${name}.html`], 0);
  return `${name}.html`;
}

test('any two orders can be compared, and callbacks of one line have numbers', async (t) => {
  const page = await open(t, explainStats(3));
  const outputOf = async (order) => {
    await page.getByLabel('Order', { exact: true }).selectOption({ index: order - 1 });
    await page.keyboard.press('End');
    return (await textOf(page, '#output')).match(/stat \d/g);
  };
  const [fifth, fourth] = [await outputOf(5), await outputOf(4)];
  await page.getByLabel('Compared with').selectOption('order 5');
  const at = fourth.findIndex((line, index) => line !== fifth[index]);
  assert.deepEqual(await page.locator('#sides mark').allTextContents(), [fourth[at], fifth[at]]);
  const [ours, theirs] = [fourth[at].at(-1), fifth[at].at(-1)];
  assert.match(await textOf(page, '#headline'), new RegExp(`#${ours} .* races with .*#${theirs}`));
});

test('a reload keeps the order and the step, and Back returns to the order before', async (t) => {
  const page = await open(t, 'race.html');
  const shown = async () => [
    await page.locator('#account').inputValue(),
    await textOf(page, '#position'),
    await textOf(page, '#output'),
  ];
  await page.keyboard.press('End');
  const first = await shown();
  await page.keyboard.press(']');
  await page.keyboard.press('ArrowLeft');
  const second = await shown();
  assert.notDeepEqual(first, second);
  await page.waitForURL(/view=2.*step=4$/);
  await page.reload();
  assert.deepEqual(await shown(), second);
  await page.goBack();
  assert.deepEqual(await shown(), first);
  await page.goForward();
  assert.deepEqual(await shown(), second);
});

test('the page for 60 racing callbacks holds what its orders share only once', () => {
  assert.ok(read(explainStats(60)).length < 500_000);
});

test('a timer before a promise gets its rule in plain words', async (t) => {
  write('early.txt', `${MARKUP}\ntick\ntimeout\npromise\nimmediate\n`);
  const options = ['--profile', 'node@20', '--output', 'early.txt', '--html', 'early.html'];
  litmus(['explain', 'race.cjs', ...options], 1);
  const page = await open(t, 'early.html');
  assert.match(await textOf(page, '#problem'), /promise jobs .* run before the loop goes on/);
});

test('a mistake that breaks no rule says what Node does', async (t) => {
  write('count.cjs', "for (var i = 0; i < 2; i++) setTimeout(() => console.log('at', i));");
  write('count.txt', 'at 0\nat 1\n');
  const options = ['--profile', 'node@20', '--output', 'count.txt', '--html', 'count.html'];
  litmus(['explain', 'count.cjs', ...options], 1);
  const page = await open(t, 'count.html');
  assert.match(await textOf(page, '#problem'), /Node first prints "at 2"/);
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 740, height: 360 },
]) {
  test(`stepping at ${viewport.width} by ${viewport.height} keeps the line and the output in view`, async (t) => {
    const lines = Array.from({ length: 40 }, (_, n) => `setImmediate(() => console.log(${n}));`);
    write('long.cjs', `${lines.join('\n')}\nsetTimeout(() => console.log('timer'));`);
    litmus(['explain', 'long.cjs', '--profile', 'node@20', '--html', 'long.html'], 0);
    const page = await open(t, 'long.html', { viewport, hasTouch: true, isMobile: true });
    const isInView = (selector) =>
      page.locator(selector).evaluate((element) => {
        const { left, top, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + 20, top + height / 2));
      });
    for (const target of ['#next', '#steps li:nth-child(35) button', '#next', '#back']) {
      await page.locator(target).tap();
      for (const part of ['#next', '.source .running', '#output mark'])
        assert.ok(await isInView(part), `${part} after a tap on ${target}`);
    }
    await assertFitsItsWidth(page);
  });
}

test("the Node engine's page has the source, the steps, the race and both orders", async (t) => {
  write(
    'stream.cjs',
    `const { Readable } = require('stream');
setTimeout(() => console.log('timeout'), 1);
setImmediate(() => {
  const stream = Readable.from([${JSON.stringify(MARKUP)}]);
  stream.on('data', (text) => console.log(text));
  stream.on('end', () => console.error('end'));
});
`,
  );
  litmus(['explain', 'stream.cjs', '--engine', 'node', '--html', 'stream.html'], 0);
  const page = await open(t, 'stream.html');
  assert.match(await textOf(page, '#about'), /by the Node engine/);
  assert.match(await textOf(page, '#headline'), /immediate of line 3 races with .*timer of line 2/);
  assert.match(await textOf(page, '#queues'), /1 ms timer line 2[^]*immediate line 3/);
  await page.keyboard.press('r');
  assert.match(await textOf(page, '#now'), /Race: there was no stall/);

  for (const [line, source] of [
    [MARKUP, /stream.on\('data'/],
    ['end', /stream.on\('end'/],
  ]) {
    await stepTo(page, line);
    assert.match(await textOf(page, '.source .running'), source);
    assert.equal(await textOf(page, '#phases [aria-current]'), 'check');
  }
  assert.equal(await page.locator('img').count(), 0);
  await page.keyboard.press(']');
  await page.keyboard.press('End');
  assert.match(await textOf(page, '#output'), /^timeout\n/);
});
