// How the preloaded scripts speak to the library and to `hunt`. The library is loaded as an addon,
// so no fake clock or mocked `fs` is in the way.
'use strict';

const { existsSync } = require('fs');
const { join } = require('path');
const { threadId } = require('worker_threads');

const { stringify } = JSON;

/**
 * @type {{
 *   folder?: string,
 *   tell(note: string): void,
 *   now(): number,
 *   record(thread: number, line: string): void,
 *   point?(kind: number, detail: number): number,
 * }}
 */
const library = load();

/** A worker may be forbidden addons, and is then left alone. */
function load() {
  const addon = { exports: /** @type {any} */ ({}) };
  try {
    process.dlopen(addon, join(__dirname, '../../steer.so'));
  } catch {
    return {};
  }
  return addon.exports;
}

/** `now` gives microseconds on the clock of the traces, and is no point. */
const { folder: RUN_FOLDER, now, tell, point: reach } = library;
const isSteered = reach !== undefined;
const wantsSites = isSteered && existsSync(`${RUN_FOLDER}/sites`);

/**
 * Adds an entry to this thread's journal, at once.
 * @param {Record<string, unknown>} fields
 */
function record(fields) {
  library.record(threadId, `${stringify({ time: now(), ...fields })}\n`);
}

/**
 * Makes the next point of a kind, and gives its value; or -1 once the scope has had enough of them.
 * @param {string} letter
 * @param {number} detail
 */
function point(letter, detail) {
  return reach ? reach(letter.charCodeAt(0), detail) : -1;
}

module.exports = { RUN_FOLDER, isSteered, now, point, record, tell, wantsSites };
