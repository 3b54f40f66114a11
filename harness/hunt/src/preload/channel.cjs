// How the preloaded scripts speak to the library and to `hunt`. Whatever they need is taken now,
// before a test can replace it with a fake.
'use strict';

const { existsSync, openSync, writeSync } = require('fs');
const { threadId } = require('worker_threads');

const RUN_FOLDER = process.env.LOOP_LITMUS_RUN;
const { hrtime, pid } = process;
const { stringify } = JSON;

/** Microseconds, on the library's clock. */
function now() {
  const [seconds, nanoseconds] = hrtime();
  return seconds * 1e6 + Math.floor(nanoseconds / 1000);
}

/** @param {string} note */
function tell(note) {
  existsSync(`/dev/null/loop-litmus/${note}`);
}

/** @type {number | undefined} */
let file;

/**
 * Written at once, since the process may be killed at any moment.
 * @param {Record<string, unknown>} fields
 */
function record(fields) {
  try {
    file ??= openSync(`${RUN_FOLDER}/events.${pid}.${threadId}`, 'a');
    writeSync(file, `${stringify({ time: now(), ...fields })}\n`);
  } catch {
    // The run is over and its folder gone, or the program may not write there.
  }
}

const wantsSites = Boolean(process.env.LOOP_LITMUS_SITES);

module.exports = { RUN_FOLDER, now, record, tell, wantsSites };
