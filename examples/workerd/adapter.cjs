// Runs a CommonJS program inside one request of workerd: node adapter.cjs FILE
'use strict';

const { spawn } = require('node:child_process');
const { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const workerd = require('workerd');

// The worker has no socket to listen on, and its only network allows no address.
const CONFIG = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [
  (name = "program", worker = (
    modules = [
      (name = "worker.mjs", esModule = embed "worker.mjs"),
      (name = "program.cjs", commonJsModule = embed "program.cjs"),
    ],
    bindings = [(name = "version", text = "${workerd.version}")],
    compatibilityDate = "2026-12-01",
    globalOutbound = "nowhere",
  )),
  (name = "nowhere", network = (allow = [])),
]);`;

/** @param {string} file Gives the folder of a worker that runs it. */
function bundle(file) {
  // A module's own body runs outside any request, where workerd forbids timers.
  const source = readFileSync(file, 'utf8').replace(/^\uFEFF?#!/, '//');
  const folder = mkdtempSync(join(tmpdir(), 'workerd-'));
  writeFileSync(join(folder, 'program.cjs'), `module.exports = function () {${source}\n};`);
  writeFileSync(join(folder, 'config.capnp'), CONFIG);
  copyFileSync(join(__dirname, 'worker.mjs'), join(folder, 'worker.mjs'));
  return folder;
}

/** @param {string} line The worker marks those of standard error. */
function passOn(line) {
  if (line.startsWith('\u{1}')) console.error('%s', line.slice(1));
  else console.log('%s', line);
}

/**
 * A request has no exit code, so its log stands in for one.
 * @param {string} log
 */
function exitCodeIn(log) {
  const exited = /process\.exit\((\d+)\) API was called/.exec(log);
  if (exited) return Number(exited[1]);
  // That is how workerd says that nothing is left to run.
  if (log.includes('would never generate a response')) return 0;
  process.stderr.write(log);
  return 1;
}

if (process.argv[2].endsWith('.mjs')) {
  console.error('workerd allows no timer in the body of an ES module; use CommonJS');
  process.exit(2);
}
const folder = bundle(process.argv[2]);
const removeFolder = () => rmSync(folder, { recursive: true, force: true });
const child = spawn(workerd.default, ['test', join(folder, 'config.capnp')]);
let log = '';
createInterface(child.stdout).on('line', passOn);
child.stderr.setEncoding('utf8').on('data', (text) => {
  log += text;
  // The worker is loaded, and a run that hangs is killed before it could tidy up.
  if (text.includes('[ TEST ]')) removeFolder();
});
child.on('close', (_, signal) => {
  removeFolder();
  if (signal) process.kill(process.pid, signal);
  process.exitCode = exitCodeIn(log);
});
