#!/usr/bin/env node
// Starts the binary of this platform's package, and ends as it does.
'use strict';

const { spawn } = require('child_process');
const { signals } = require('os').constants;

/** @type {{ optionalDependencies: Record<string, string> }} */
const { optionalDependencies } = require(`${__dirname}/package.json`);

const PREFIX = 'loop-litmus-';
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

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const name = PREFIX + platform;
  if (!(name in optionalDependencies)) {
    const offered = Object.keys(optionalDependencies).map((one) => one.slice(PREFIX.length));
    giveUp(
      `loop-litmus has no binary for ${platform}, only for ${offered.join(', ')}; ${FROM_SOURCE}`,
    );
  }
  try {
    return require.resolve(`${name}/loop-litmus`);
  } catch {
    return giveUp(
      `the package ${name}, which holds the binary, is not installed. Install loop-litmus again ` +
        'on this machine, without --omit=optional. On Linux it needs glibc, which Alpine lacks; ' +
        `there, ${FROM_SOURCE}`,
    );
  }
}

const binary = findBinary();
// Listening comes first, so that no signal can end this process and leave the binary running.
for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });

child.on('error', (error) => {
  giveUp(`cannot start the binary, which on Linux needs glibc: ${error.message}`);
});
child.on('exit', (code, signal) => {
  // Node ignores some signals; for those, the shell's code stands in.
  process.exitCode = signal ? 128 + signals[signal] : (code ?? COULD_NOT_RUN);
  if (!signal) return;
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
