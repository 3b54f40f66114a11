// Follows each of Node's asynchronous resources back to the call that it works for.
'use strict';

const { AsyncResource, createHook, executionAsyncId } = require('async_hooks');
const { callAt, context, idOf, note, quietly } = require('./calls.cjs');
const { answered, noteHandle } = require('./sockets.cjs');
const { currentStack, framesOf } = require('./stacks.cjs');

const UNTIMED = new Set(['PROMISE', 'TickObject', 'Microtask']);
/** One call makes several of these: a child has a pipe for each stream, a worker two ports. */
const SEVERAL = new Set(['PIPEWRAP', 'MESSAGEPORT']);

/** @typedef {import('./calls.cjs').Call} Call */
/** @typedef {{ kind: string, call?: Call, isTimed: boolean, isWait?: boolean }} Resource */

/** By async id. @type {Map<number, Resource>} */
const resources = new Map();
/** What each callback on the stack took the place of. @type {(Call | undefined)[]} */
const outer = [];
/** Children and workers, which have no id yet when they are made. @type {[any, Call][]} */
const unborn = [];

/**
 * @param {number} id
 * @param {string} kind
 * @param {number} trigger
 * @param {any} object
 */
function onInit(id, kind, trigger, object) {
  const isTimed = !UNTIMED.has(kind) && !(object instanceof AsyncResource);
  const stack = currentStack();
  if (stack?.isDirect && kind === 'PROMISE') {
    // The user's own `await` or `then`, which goes on for no call.
    const isWait = trigger !== executionAsyncId() && resources.get(trigger)?.kind === 'PROMISE';
    resources.set(id, { kind, isTimed, isWait });
    if (isWait) note('wait', { id, frame: framesOf(stack)[0] });
    return;
  }
  const once = isTimed && !SEVERAL.has(kind) ? kind : undefined;
  const call = stack ? callAt(stack, once) : stack === null ? undefined : context.inherited;
  resources.set(id, { kind, call, isTimed });
  // A client may queue a query, and so do nothing yet but promise.
  if (stack && kind === 'PROMISE') idOf(call);
  if (!isTimed) return;
  note('request', { id: idOf(call), kind });
  noteHandle(id, kind, object, call);
  if (call && (kind === 'PROCESSWRAP' || kind === 'WORKER')) unborn.push([object, call]);
}

/** @param {number} id */
function onBefore(id) {
  for (const [{ pid, threadId }, call] of unborn.splice(0)) {
    note('starts', { id: idOf(call), process: pid, thread: threadId });
  }
  const resource = resources.get(id);
  const isOutermost = outer.length === 1;
  const input = isOutermost ? answered(id) : undefined;
  const call = input?.call ?? resource?.call;
  // What a parser is given within a read still answers that read's call.
  context.inherited = resource?.isTimed && !isOutermost ? (context.inherited ?? call) : call;
  context.latest = undefined;
  if (resource?.isWait) note('resume', { id });
  if (resource?.isTimed && isOutermost) {
    note('callback', { id: idOf(call), kind: resource.kind, writes: input?.writes.map(idOf) });
  }
}

function listen() {
  createHook({
    init: (id, kind, trigger, object) => quietly(() => onInit(id, kind, trigger, object)),
    before(id) {
      outer.push(context.inherited);
      quietly(() => onBefore(id));
    },
    after() {
      context.inherited = outer.pop();
    },
  }).enable();
  process.on('uncaughtExceptionMonitor', () => note('throws'));
}

module.exports = { listen };
