// The page of `explain --html`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MARKUP, assertFitsItsWidth, litmus, open, write } from './support.mjs';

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
  assert.match(await textOf(page, '#now'), /Race: .*timer of line 1/);
  await assertFitsItsWidth(page);
  const endings = [];
  for (const other of ['order 2', 'order 1']) {
    assert.match(await textOf(page, '#verdict'), new RegExp(`parts from ${other}`, 'i'));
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
  assert.match(await textOf(page, '#verdict'), /ticks-before-microtasks/);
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
