// The page of `hunt --report`, and the credentials that none of its files may have.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MARKUP, assertFitsItsWidth, litmus, open, read, write } from './support.mjs';

const SECRET = 'hunter2-in-the-open';

write(
  'views.test.cjs',
  `const { test } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');
async function visit() {
  const count = Number(await fs.readFile('count', 'utf8')); // ${MARKUP}
  await fs.writeFile('count', String(count + 1));
}
test(${JSON.stringify(`counts both ${MARKUP}`)}, async () => {
  await fs.writeFile('count', '0');
  await Promise.all([visit(), sleep(200).then(visit)]);
  assert.equal(await fs.readFile('count', 'utf8'), '2');
});
test('never works', () => assert.fail(process.argv[2]));
`,
);
const command = ['node', 'views.test.cjs', `--token=${SECRET}`];
// Under this runner, the hunted one would report to it.
const env = { NODE_TEST_CONTEXT: undefined };
litmus(['hunt', '--seed', '1', '--runs', '12', '--report', 'out', '--', ...command], 1, env);

test('the top says what was found, and the lines are marked in their source', async (t) => {
  const page = await open(t, 'out/index.html');
  assert.equal(await page.locator('h1').textContent(), '1 flaky test, 1 broken');
  assert.ok((await page.locator('#finding-1 h2').innerText()).includes(MARKUP));
  assert.match(await page.locator('.source .delayed.marked').innerText(), /fs\.writeFile.*late/s);
  const early = await page.locator('.source .overtaking.marked').first().innerText();
  assert.ok(early.includes(`fs.readFile('count', 'utf8')); // ${MARKUP}`), early);
  assert.match(
    await page.locator('#finding-1').innerText(),
    /usual fix.*longer than the smallest/s,
  );
});

test('both runs have a row for each side, in opposite orders', async (t) => {
  const page = await open(t, 'out/index.html');
  const sides = (place) =>
    page
      .locator('.run')
      .nth(place)
      .locator('li.delayed, li.overtaking')
      .evaluateAll((rows) => rows.map((row) => row.className));
  assert.deepEqual(await sides(0), ['delayed', 'overtaking']);
  assert.deepEqual(await sides(1), ['overtaking', 'delayed']);
  assert.match(await page.locator('.ticks').first().innerText(), /^0 ms\s+[\d.]+ ms\s+[\d.]+ ms$/);
});

test('the keyboard alone reaches a finding and copies its command', async (t) => {
  const page = await open(t, 'out/index.html', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, JSON.parse(read('out/report.json')).failures[0].again);
});

test('it fits a phone, and follows dark mode', async (t) => {
  const options = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
  const page = await open(t, 'out/index.html', options);
  await assertFitsItsWidth(page);
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(
    background.match(/\d+/g).every((level) => level < 64),
    background,
  );
});

test('no file has the credential, though a message repeats it', () => {
  for (const name of ['report.json', 'junit.xml', 'summary.md', 'index.html']) {
    const text = read(`out/${name}`);
    assert.ok(!text.includes(SECRET) && text.includes('--token=***'), name);
  }
});
