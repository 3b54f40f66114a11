// Runs the built command in a folder of its own, and opens what it writes in headless Chromium.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const built = fileURLToPath(new URL('../../../target/debug/loop-litmus', import.meta.url));
const binary = path.resolve(process.env.LOOP_LITMUS ?? built);

/** Text that would do harm if any format took it for anything but text. */
export const MARKUP = `</script><img src=x onerror=alert(1)><!-- ]]> &amp; "'\`\`\`|*a* [b](c) %0A ::error::`;

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loop-litmus-pages-'));

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const found = names
    .flatMap((name) => folders.map((one) => path.join(one, name)))
    .find(fs.existsSync);
  assert.ok(found, `these tests need one of ${names.join(', ')} on PATH`);
  return found;
}

export function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
}

export function read(name) {
  return fs.readFileSync(path.join(folder, name), 'utf8');
}

/** Runs the command, which must exit with `code`, and gives its standard output. */
export function litmus(args, code, env = {}) {
  const options = {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    env: { ...process.env, GITHUB_ACTIONS: '', ...env },
  };
  const ran = spawnSync(binary, args, options);
  assert.equal(ran.status, code, ran.error ?? ran.stdout + ran.stderr);
  return ran.stdout;
}

/** Opens a page for one test, which fails on any error, dialog or request beyond the file itself. */
export async function open(t, name, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(path.join(folder, name)).href;
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('request', (request) => request.url() === url || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export async function assertFitsItsWidth(page) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}
