// What Bun and Deno load first, in place of `../main.cjs`. Their I/O is paused from outside, at
// system calls; this tells which test is running, and adds the points that make no system call.
'use strict';

const { isMainThread } = require('worker_threads');
const { isListening, isSteered, record, tell, wantsSites } = require('../channel.cjs');

const isDeno = 'Deno' in globalThis;

function hideBunsOption() {
  const { env, execArgv } = process;
  const option = `--preload=${__filename}`;
  for (let place; (place = execArgv.indexOf(option)) >= 0;) execArgv.splice(place, 1);
  if (!env.BUN_OPTIONS?.startsWith(option)) return;
  env.BUN_OPTIONS = env.BUN_OPTIONS.slice(option.length + 1);
  if (!env.BUN_OPTIONS) delete env.BUN_OPTIONS;
}

if (!isDeno) hideBunsOption();
if (isListening && isMainThread) {
  record({ event: 'process', script: process.argv[1] || '' });
  (isDeno ? require('../runners/deno.cjs') : require('../runners/bun.cjs')).listen();
  if (isSteered) {
    require('../random.cjs').listen();
    require('./time.cjs').listen();
    require('./jobs.cjs').listen();
  }
  if (wantsSites) require('../sites/index.cjs').listen();
  // Last, so that nothing above is a point.
  tell('begin');
}
