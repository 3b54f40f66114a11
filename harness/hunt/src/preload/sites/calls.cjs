// The user's calls, and which of them the running code is working for.
'use strict';

const { record } = require('../channel.cjs');
const { currentStack, framesOf, textOf } = require('./stacks.cjs');

/** @typedef {import('./stacks.cjs').Stack} Stack */
/**
 * It gets a number, and is recorded, only once it has done something that can race.
 * @typedef {{ stack: Stack, text: string, kinds: Set<string>, id?: number }} Call
 */

const context = {
  /** The call that the running callback goes back to. @type {Call | undefined} */
  inherited: undefined,
  /** The last that this callback has made itself. @type {Call | undefined} */
  latest: undefined,
};

let count = 0;
let isBusy = false;

/**
 * @param {string} what
 * @param {Record<string, unknown>} [fields]
 */
const note = (what, fields) => record({ event: 'activity', what, ...fields });

/**
 * What we do to record one thing must not be recorded too, nor ever reach the program as an error.
 * @template Result
 * @param {() => Result} work
 */
function quietly(work) {
  if (isBusy) return undefined;
  isBusy = true;
  try {
    return work();
  } catch {
    return undefined;
  } finally {
    isBusy = false;
  }
}

/**
 * One call may do several things, but not two of a kind: that is the same line run again.
 * @param {Stack} stack
 * @param {string} [kind]
 */
function callAt(stack, kind) {
  const text = textOf(stack);
  const { latest } = context;
  const isSame = latest?.text === text && !(kind && latest.kinds.has(kind));
  const call = isSame ? latest : { stack, text, kinds: new Set() };
  if (kind) call.kinds.add(kind);
  return (context.latest = call);
}

/** @param {Call | undefined} call */
function idOf(call) {
  if (call && !call.id) {
    call.id = ++count;
    note('call', { id: call.id, frames: framesOf(call.stack), within: context.inherited?.id });
  }
  return call?.id ?? 0;
}

/**
 * Records something that a line of the user's does now, itself or through a package.
 * @param {string} kind
 * @param {string} name Of the function that was overheard.
 * @param {{ detail?: string, inherits?: boolean }} [more] It `inherits` if a package may do it
 *   later, for an earlier call.
 */
function act(kind, name, { detail, inherits } = {}) {
  return quietly(() => {
    const stack = currentStack();
    // One function of a package's, or of Node's, may name a file many times over.
    const once = kind.startsWith('file') && !stack?.isDirect ? undefined : kind;
    const own = stack && callAt(stack.isDirect ? { ...stack, name } : stack, once);
    const call = own ?? (inherits ? context.inherited : undefined);
    if (call) note('request', { id: idOf(call), kind, detail });
    return call;
  });
}

module.exports = { act, callAt, context, idOf, note, quietly };
