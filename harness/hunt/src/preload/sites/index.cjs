// Records where each asynchronous operation was started, and when its callbacks run. That takes a
// stack for each, so it is done only in the last replays of a failure.
'use strict';

const { createHook } = require('async_hooks');
const { record } = require('../channel.cjs');
const { originalPlace, watchSourceMaps } = require('./source-maps.cjs');

const DEEPEST_STACK = 60;
const MOST_FRAMES = 3;
const UNTIMED = new Set(['PROMISE', 'TickObject', 'Microtask', 'Test']);

/** @typedef {{ file: string, line: number }} Place */

/** @param {NodeJS.CallSite} frame */
function isUsers(frame) {
  const file = frame.getFileName() || '';
  return (
    /^(\/|file:)/.test(file) &&
    !file.includes('/node_modules/') &&
    !file.startsWith(require('path').dirname(__dirname))
  );
}

/** @returns {NodeJS.CallSite[]} */
function currentFrames() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.stackTraceLimit = DEEPEST_STACK;
  Error.prepareStackTrace = (_, frames) => frames;
  const frames = /** @type {any} */ (new Error().stack);
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return Array.isArray(frames) ? frames : [];
}

/** The user's call that is under way, if any: what was called, and from where. */
function currentCall() {
  // A frame that only awaits made no call now.
  const frames = currentFrames().filter((frame) => !frame.isAsync());
  const first = frames.findIndex(isUsers);
  if (first < 0) return undefined;
  const isCalled = (/** @type {NodeJS.CallSite} */ frame) =>
    frame.getFunctionName() &&
    !/async_hooks|promise_hooks|sites\/index\.cjs/.test(frame.getFileName() || '');
  const called = frames.slice(0, first).findLast(isCalled)?.getFunctionName() || '';
  const name = called.startsWith('importModule') ? 'import' : called.split('.').pop() || '';
  return { name, places: frames.filter(isUsers).slice(0, MOST_FRAMES).map(originalPlace) };
}

/**
 * It gets a number, and is recorded, only once it has started something that takes time.
 * @typedef {{ name: string, places: Place[], text: string, types: Set<string>, id?: number }} Call
 */

function listen() {
  watchSourceMaps();
  /** By async id. @type {Map<number, { type: string, call: Call | undefined }>} */
  const resources = new Map();
  /** The call that the running callback goes back to. @type {Call | undefined} */
  let inherited;
  /** The last that it has made itself. @type {Call | undefined} */
  let latest;
  let count = 0;
  let isBusy = false;

  /** @param {string} type */
  function ownCall(type) {
    const call = currentCall();
    if (!call) return undefined;
    // One call may make several resources, but not two of a kind. A child has several pipes.
    const text = JSON.stringify(call);
    if (text !== latest?.text || latest.types.has(type))
      latest = { ...call, text, types: new Set() };
    if (!UNTIMED.has(type) && type !== 'PIPEWRAP') latest.types.add(type);
    return latest;
  }

  /** @param {Call | undefined} call */
  function idOf(call) {
    if (call && !call.id) {
      call.id = ++count;
      record({ event: 'call', id: call.id, name: call.name, places: call.places });
    }
    return call?.id || 0;
  }

  createHook({
    init(id, type, trigger) {
      if (isBusy) return;
      isBusy = true;
      const call = ownCall(type) || inherited || resources.get(trigger)?.call;
      resources.set(id, { type, call });
      if (!UNTIMED.has(type)) record({ event: 'request', id: idOf(call), kind: type });
      isBusy = false;
    },
    before(id) {
      const { type = 'PROMISE', call } = resources.get(id) || {};
      [inherited, latest] = [call, undefined];
      if (!UNTIMED.has(type)) record({ event: 'callback', id: idOf(call), kind: type });
    },
    after() {
      inherited = undefined;
    },
  }).enable();
}

/** @type {(kind: 'draw', name: string) => void} */
const mark = () => {};

module.exports = { listen, mark };
