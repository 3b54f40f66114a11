// Preloaded with `--require` in a search. It starts the library just before the program, and tells
// it what cannot be seen from C. It schedules nothing, and passes every call on unchanged.
'use strict';

const { tell } = require('./notes.cjs');

/** The loop's clock must move while the thread is blocked. */
function watchBlocking() {
  Atomics.wait = new Proxy(Atomics.wait, {
    apply(target, receiver, parameters) {
      tell('blocks');
      let result;
      try {
        return (result = Reflect.apply(target, receiver, parameters));
      } finally {
        tell(`goes on ${result === 'timed-out' ? Math.ceil(parameters[3]) : 0}`);
      }
    },
  });
}

/**
 * @typedef {object} Settings
 * @property {string | null} otherPreloads
 * @property {string} library
 * @property {boolean} watches
 * @property {number} control
 * @property {boolean} sleeps
 * @property {boolean} steps
 */

/**
 * The program and its children see the environment and the options that it was given.
 * @param {Settings} settings
 */
function hide({ otherPreloads }) {
  const option = process.execArgv.lastIndexOf(__filename);
  if (option > 0) process.execArgv.splice(option - 1, 2);
  for (const file of Object.keys(require.cache)) {
    if (file.startsWith(__dirname)) delete require.cache[file];
  }
  if (!process.env.LOOP_LITMUS_WATCH) return;
  if (process.env.LOOP_LITMUS_ACTOR) delete process.env.NODE_OPTIONS;
  for (const name of ['WATCH', 'RUN', 'ACTOR']) delete process.env[`LOOP_LITMUS_${name}`];
  if (otherPreloads === null) delete process.env.LD_PRELOAD;
  else process.env.LD_PRELOAD = otherPreloads;
}

/**
 * A worker inherits the option, but not the variable.
 * @returns {Settings | undefined}
 */
function findSettings() {
  const given = process.env.LOOP_LITMUS_WATCH;
  if (given) {
    tell(`preloads ${__filename}`);
    return JSON.parse(given);
  }
  const settings = /** @type {any} */ (require('worker_threads').getEnvironmentData(__dirname));
  try {
    // That shows the library this thread's loop.
    process.dlopen({ exports: {} }, settings.library);
    return { ...settings, control: 0 };
  } catch {
    return undefined;
  }
}

const settings = findSettings();
if (settings) {
  const { watches, control, sleeps, steps } = settings;
  const seesTimers = !watches || require('./timers.cjs').watchTimers();
  require('./actors.cjs').watchActors(settings);
  if (watches) require('./picks.cjs').watchPicks();
  if (watches) require('./natives.cjs').watchNatives();
  if (control) require('./picks.cjs').pickOtherwise(control);
  if (steps) require('./steps.cjs').watchSteps();
  watchBlocking();
  hide(settings);
  if (control === 1) tell('skew');
  if (sleeps) tell('sleeps');
  tell('begin');
  if (!seesTimers) tell('uses unseen-timers');
}
