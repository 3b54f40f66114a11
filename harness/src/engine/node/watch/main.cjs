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
 * The program and its children see the environment and the options that it was given.
 * @param {string | null} otherPreloads
 */
function hide(otherPreloads) {
  for (const name of ['WATCH', 'RUN']) delete process.env[`LOOP_LITMUS_${name}`];
  if (otherPreloads === null) delete process.env.LD_PRELOAD;
  else process.env.LD_PRELOAD = otherPreloads;
  process.execArgv.splice(process.execArgv.lastIndexOf(__filename) - 1, 2);
  for (const file of Object.keys(require.cache)) {
    if (file.startsWith(__dirname)) delete require.cache[file];
  }
}

const settings = process.env.LOOP_LITMUS_WATCH;
// A worker inherits the option, but not the variable.
if (settings) {
  /** @type {{ otherPreloads: string | null, watches: boolean, control: number, sleeps: boolean }} */
  const { otherPreloads, watches, control, sleeps } = JSON.parse(settings);
  const seesTimers = !watches || require('./timers.cjs').watchTimers();
  if (watches) require('./picks.cjs').watchPicks();
  if (watches) require('./natives.cjs').watchNatives();
  if (control) require('./picks.cjs').pickOtherwise(control);
  watchBlocking();
  hide(otherPreloads);
  if (control === 1) tell('skew');
  if (sleeps) tell('sleeps');
  tell('begin');
  if (!seesTimers) tell('uses unseen-timers');
} else {
  tell('begin');
}
