// How the preloaded scripts speak to the library and to `hunt`.
'use strict';

const { threadId } = require('worker_threads');

const { stringify } = JSON;

/**
 * `now` gives microseconds on the clock of the traces, and is no point. `read` gives a file that
 * `hunt` has left in the run's folder.
 * @typedef {{
 *   tell(note: string): void,
 *   now(): number,
 *   record(thread: number, line: string): void,
 *   read(name: string): string | undefined,
 *   point?(kind: number, detail: number): number,
 * }} Library
 */

/** @type {Library} */
const library = require('./addon.cjs');

const { now, read, tell, point: reach } = library;
const isListening = tell !== undefined;
const isSteered = reach !== undefined;
const wantsSites = isSteered && read('sites') !== undefined;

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

module.exports = { isListening, isSteered, now, point, read, record, tell, wantsSites };
