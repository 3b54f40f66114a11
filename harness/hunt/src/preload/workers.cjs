// Follows the command into workers. One that is given its own `env` or `execArgv` does not inherit
// the option that loads this script, so it is handed that, and hides it again.
'use strict';

const threads = require('worker_threads');

const MAIN = require('path').join(__dirname, 'main.cjs');
const OPTION = `--require=${MAIN}`;

/** @param {any} options */
function withScript(options) {
  const { env, execArgv } = options || {};
  if (Array.isArray(execArgv)) return { __proto__: options, execArgv: [OPTION, ...execArgv] };
  if (!env || typeof env !== 'object' || env === process.env) return options;
  const NODE_OPTIONS = env.NODE_OPTIONS === undefined ? OPTION : `${OPTION} ${env.NODE_OPTIONS}`;
  return { __proto__: options, env: { ...env, NODE_OPTIONS } };
}

function hideOption() {
  const { env, execArgv } = process;
  // The test runner of Node hands its own options to its children, however it came by them.
  for (let place; (place = execArgv.indexOf(OPTION)) >= 0;) execArgv.splice(place, 1);
  if (threads.isMainThread || !env.NODE_OPTIONS || !env.NODE_OPTIONS.startsWith(OPTION)) return;
  if (env.NODE_OPTIONS === OPTION) delete env.NODE_OPTIONS;
  else env.NODE_OPTIONS = env.NODE_OPTIONS.slice(OPTION.length + 1);
}

function follow() {
  hideOption();
  const Worker = new Proxy(threads.Worker, {
    construct: (target, [script, options], kind) =>
      Reflect.construct(target, [script, withScript(options)], kind),
  });
  Object.assign(threads, { Worker });
  Worker.prototype.constructor = Worker;
}

module.exports = { follow };
