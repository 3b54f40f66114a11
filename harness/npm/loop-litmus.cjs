#!/usr/bin/env node
// Starts the binary of this platform's package, and ends as it does.
'use strict';

const { spawn } = require('child_process');
const fs = require('fs');
const { signals } = require('os').constants;

/** @type {{ optionalDependencies: Record<string, string> }} */
const { optionalDependencies } = require(`${__dirname}/package.json`);

const PREFIX = 'loop-litmus-';
const IS_WINDOWS = process.platform === 'win32';
const COULD_NOT_RUN = 2;
/** @type {NodeJS.Signals[]} */
const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
const FROM_SOURCE = 'build it from its source with `cargo install --locked --path harness`';

/**
 * @param {string} message
 * @returns {never}
 */
function giveUp(message) {
  console.error(`error: ${message}`);
  process.exit(COULD_NOT_RUN);
}

function hasMusl() {
  try {
    return fs.readFileSync('/proc/self/maps', 'latin1').includes('/ld-musl-');
  } catch {
    return false;
  }
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}${hasMusl() ? '-musl' : ''}`;
  const name = PREFIX + platform;
  if (!(name in optionalDependencies)) {
    const offered = Object.keys(optionalDependencies).map((one) => one.slice(PREFIX.length));
    giveUp(
      `loop-litmus has no binary for ${platform}, only for ${offered.join(', ')}; ${FROM_SOURCE}`,
    );
  }
  try {
    return require.resolve(`${name}/loop-litmus${IS_WINDOWS ? '.exe' : ''}`);
  } catch {
    return giveUp(
      `the package ${name}, which holds the binary, is not installed. Install loop-litmus again ` +
        `on this machine, without --omit=optional, or ${FROM_SOURCE}`,
    );
  }
}

const binary = findBinary();
// Listening comes first, so that no signal can end this process and leave the binary running.
// On Windows the binary hears the console itself, and `kill` would end it before it has cleaned up.
for (const signal of FORWARDED) process.on(signal, () => IS_WINDOWS || child.kill(signal));
const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });

child.on('error', (error) => {
  giveUp(`cannot start the binary: ${error.message}`);
});
child.on('exit', (code, signal) => {
  // Node ignores some signals; for those, the shell's code stands in.
  process.exitCode = signal ? 128 + signals[signal] : (code ?? COULD_NOT_RUN);
  if (!signal) return;
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
