// Runs a program in new processes of this runtime, and fails if it prints an impossible order.
// Written by `loop-litmus export`.
'use strict';

const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const RUNS = 20;
const TIMEOUT_MS = 10000;

const test = { extension: '', source: [''], legal: [{ lines: [''], exitCode: 0 }] };

/** @param {string[]} lines `<n>` stands for any number. */
function pattern(lines) {
  const literal = lines.join('\n').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.trimEnd().replace(/<n>/g, '-?[\\d.e+-]+')}$`);
}

/** @param {string} folder */
function run(folder) {
  const file = path.join(folder, `program.${test.extension}`);
  fs.writeFileSync(file, `${test.source.join('\n')}\n`);
  // A file, because writes to a pipe can be asynchronous and change the order.
  const log = path.join(folder, 'output.log');
  const stdout = fs.openSync(log, 'w');
  const args = 'deno' in process.versions ? ['run', '--allow-all', file] : [file];
  const { status } = spawnSync(process.execPath, args, {
    cwd: folder,
    stdio: ['ignore', stdout, 'ignore'],
    timeout: TIMEOUT_MS,
  });
  fs.closeSync(stdout);
  const text = fs
    .readFileSync(log, 'utf8')
    .replace(/[ \t\r]+$/gm, '')
    .trimEnd();
  for (const name of fs.readdirSync(folder)) fs.unlinkSync(path.join(folder, name));
  return { text, status };
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'event-loop-order-'));
for (let count = 1; count <= RUNS && !process.exitCode; count++) {
  const { text, status } = run(folder);
  if (!test.legal.some(({ lines, exitCode }) => exitCode === status && pattern(lines).test(text))) {
    console.error(`Run ${count} printed an impossible order (exit code ${status}):\n${text}\n`);
    console.error(
      `A legal one (exit code ${test.legal[0].exitCode}):\n${test.legal[0].lines.join('\n')}`,
    );
    process.exitCode = 1;
  }
}
fs.rmdirSync(folder);
