// Preloaded with `--require`: hands the schedule to the library just before the program's first
// statement. It patches nothing that schedules or runs a callback.
'use strict';

const fs = require('fs');
const Module = require('module');
const { pathToFileURL } = require('url');

const planFile = process.env.LOOP_LITMUS_PLAN || '';
/**
 * @type {{
 *   steps: number[], startsInPoll: boolean, entry: string, library: string,
 *   otherPreloads: string | null, wantsEngineTask: boolean, wantsFirstEngineTask: boolean,
 *   ownOptions: number,
 * }}
 */
const plan = JSON.parse(fs.readFileSync(planFile, 'utf8'));

// The program sees the environment and the options that it was judged with.
delete process.env.LOOP_LITMUS_PLAN;
if (plan.otherPreloads === null) delete process.env.LD_PRELOAD;
else process.env.LD_PRELOAD = plan.otherPreloads;
process.execArgv.splice(-plan.ownOptions);

const addon = { exports: /** @type {any} */ ({}) };
process.dlopen(addon, plan.library);

/** V8's tasks cannot be steered, but this much garbage makes it post one for the next poll. */
function provokeEngineTask() {
  return Array.from({ length: 300000 }, (_, index) => ({ index }));
}

/** A wait that times out is a delayed task of V8's, like its memory reducer but not 8 s away. */
function provokeEngineTimers() {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  for (let ms = 1; ms <= 50; ms++) Atomics.waitAsync?.(cell, 0, 0, ms);
}

function follow() {
  if (plan.wantsEngineTask) provokeEngineTask();
  if (plan.wantsFirstEngineTask) provokeEngineTimers();
  addon.exports(Uint32Array.from(plan.steps));
}

/** This Node reads a module through the pool, so `follow` goes in a module evaluated before it. */
function followOnceLoaded() {
  const key = 'loop-litmus.follow';
  Reflect.set(process, Symbol.for(key), follow);
  const imports = [
    `data:text/javascript,process[Symbol.for('${key}')]()`,
    pathToFileURL(plan.entry).href,
  ];
  const entry = `${planFile}.mjs`;
  fs.writeFileSync(entry, imports.map((url) => `import ${JSON.stringify(url)};\n`).join(''));
  const runMain = Module.runMain;
  Reflect.set(Module, 'runMain', () => runMain(entry));
}

if (plan.startsInPoll) followOnceLoaded();
else follow();
