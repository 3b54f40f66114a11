// Telling the library what the program does, and standing in front of a function to find that out.
'use strict';

const { existsSync } = require('fs');
const { apply, construct } = Reflect;

/** Node's own files that call whatever the program hands them. */
const RELAYS = /^node:(internal\/)?(util|timers|events|event_target|async_|process\/task|diagnos)/;

/** @param {string} note */
const tell = (note) => existsSync(`/dev/null/loop-litmus/${note}`);

/**
 * The nearest frames that led to a call.
 * @param {Function} callee
 * @param {number} depth
 * @returns {NodeJS.CallSite[]}
 */
function framesOf(callee, depth) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, frames) => frames;
  Error.stackTraceLimit = depth;
  /** @type {{ stack?: unknown }} */
  const holder = {};
  Error.captureStackTrace(holder, callee);
  const frames = holder.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return Array.isArray(frames) ? frames : [];
}

/** @type {(callee: Function, depth: number) => string[]} Their files. */
const callersOf = (callee, depth) => framesOf(callee, depth).map((it) => it.getFileName() || '');

/** @param {string} caller */
const isNodes = (caller) => caller.startsWith('node:') && !RELAYS.test(caller);

/** Whether a call is worth its note. @typedef {(caller: string, parameters: any[]) => unknown} Test */

/** @type {Test} */
const byProgram = (caller, [first]) =>
  // Node makes a context for regular expressions that no program has patched.
  !isNodes(caller) && !(caller === 'node:internal/util' && first === 'this');

/** @type {Test} */
const byAnyone = () => true;

/** @type {Set<string>} */
const told = new Set();

/** @param {string} note */
function tellOnce(note) {
  if (!told.has(note)) tell(note);
  told.add(note);
}

/**
 * A function like `original`, whose first call that passes `test` is told of.
 * @param {Function} original
 * @param {string} note
 * @param {Test} test
 */
function watched(original, note, test) {
  /** @type {(trap: Function, parameters: any[]) => void} */
  const hear = (trap, parameters) => {
    if (!told.has(note) && test(callersOf(trap, 1)[0] || '', parameters)) tellOnce(note);
  };
  /** @type {Required<Pick<ProxyHandler<Function>, 'apply' | 'construct'>>} */
  const handler = {
    apply(target, receiver, parameters) {
      hear(handler.apply, parameters);
      return apply(target, receiver, parameters);
    },
    construct(target, parameters, kind) {
      hear(handler.construct, parameters);
      return construct(target, parameters, kind === proxy ? target : kind);
    },
  };
  const proxy = new Proxy(original, handler);
  return proxy;
}

/**
 * Watches a method or a getter of `owner`'s own, if there is one.
 * @param {any} owner
 * @param {string} name
 * @param {string} note
 * @param {Test} [test]
 */
function watch(owner, name, note, test = byProgram) {
  const member = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (typeof member?.value === 'function') {
    Reflect.defineProperty(owner, name, { value: watched(member.value, note, test) });
  } else if (member?.get) {
    Reflect.defineProperty(owner, name, {
      get: /** @type {() => unknown} */ (watched(member.get, note, test)),
    });
  }
}

module.exports = { byAnyone, byProgram, callersOf, framesOf, tell, tellOnce, watch, watched };
