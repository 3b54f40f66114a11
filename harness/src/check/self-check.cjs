// Runs a program in new processes of this runtime, and fails if it prints an impossible order.
// Run this file as it is, or with `node --test`, `bun test` or `deno test --allow-all`.
// Written by `loop-litmus export`.
'use strict';

const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const RUNS = 20;
const TIMEOUT_MS = 10000;

const program = {
  title: '',
  file: '',
  env: {},
  readsItself: false,
  source: [''],
  legal: [{ lines: [''], code: 0 }],
};

/** @param {string[]} lines `<n>` stands for any number. */
function pattern(lines) {
  const literal = lines.join('\n').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.trimEnd().replace(/<n>/g, '-?[\\d.e+-]+')}$`);
}

function environment() {
  const inherited = { ...process.env };
  // These would change how the program starts, runs or prints.
  for (const name of ['NODE_OPTIONS', 'NODE_TEST_CONTEXT', 'UV_THREADPOOL_SIZE', 'FORCE_COLOR'])
    delete inherited[name];
  // io_uring takes file operations away from the pool.
  return { ...inherited, UV_USE_IO_URING: '0', NO_COLOR: '1', ...program.env };
}

/** @param {string} entry Older versions of Node have no `fs.rmSync`. */
function remove(entry) {
  if (fs.lstatSync(entry).isDirectory()) {
    for (const name of fs.readdirSync(entry)) remove(path.join(entry, name));
    fs.rmdirSync(entry);
  } else {
    fs.unlinkSync(entry);
  }
}

/** @param {string} root An empty folder. */
function runIn(root) {
  const folder = path.join(root, 'program');
  const file = path.join(folder, program.file);
  fs.mkdirSync(folder);
  fs.writeFileSync(file, `${program.source.join('\n')}\n`);
  // A file, because writes to a pipe can be asynchronous and change the order.
  const log = path.join(root, 'output.log');
  const stdout = fs.openSync(log, 'w');
  const stdin = program.readsItself ? fs.openSync(file, 'r') : 'ignore';
  const args = 'deno' in process.versions ? ['run', '--allow-all', file] : [file];
  const { status, signal, error } = spawnSync(process.execPath, args, {
    cwd: folder,
    env: environment(),
    stdio: [stdin, stdout, 'ignore'],
    timeout: TIMEOUT_MS,
  });
  fs.closeSync(stdout);
  if (stdin !== 'ignore') fs.closeSync(stdin);
  const text = fs
    .readFileSync(log, 'utf8')
    .replace(/[ \t\r]+$/gm, '')
    .trimEnd();
  return { text, status, ending: error || signal || `exit code ${status}` };
}

function run() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'event-loop-order-'));
  try {
    return runIn(root);
  } finally {
    remove(root);
  }
}

function check() {
  for (let count = 1; count <= RUNS; count++) {
    const { text, status, ending } = run();
    if (program.legal.some(({ lines, code }) => code === status && pattern(lines).test(text)))
      continue;
    const [{ lines, code }] = program.legal;
    throw new Error(
      `Run ${count} printed an impossible order (${ending}):\n${text}\n\n` +
        `A legal one (exit code ${code}):\n${lines.join('\n')}`,
    );
  }
}

/** Hands the check to the test runner that loaded this file, and says whether there is one. */
function register() {
  if ('deno' in process.versions) {
    Reflect.get(globalThis, 'Deno').test(program.title, check);
    return require.main !== module;
  }
  if ('bun' in process.versions) {
    try {
      // @ts-expect-error Only Bun has this module.
      require('bun:test').test(program.title, check, RUNS * TIMEOUT_MS);
      return true;
    } catch {
      // It refuses a test outside `bun test`.
      return false;
    }
  }
  if (!process.env.NODE_TEST_CONTEXT) return false;
  require('node:test').test(program.title, check);
  return true;
}

if (!register()) check();
