// The user's listeners: when each is added and called, and whether its event had come already.
'use strict';

const EventEmitter = require('events');
const { now } = require('../channel.cjs');
const { before } = require('../intercept.cjs');
const { callAt, context, idOf, note, quietly } = require('./calls.cjs');
const { currentStack, framesOf } = require('./stacks.cjs');

const ADDERS = /^(on|once|addListener|prependListener|prependOnceListener)$/;
/** These come all the time, and nobody waits for them. */
const CHATTER = new Set(['newListener', 'removeListener', 'resume', 'pause', 'prefinish']);

/** @typedef {import('./stacks.cjs').Stack} Stack */
/**
 * @typedef {object} Topic One event of one emitter.
 * @property {{ id: number, isOnce: boolean }[]} listeners
 * @property {{ stack: Stack | undefined, time: number }} [unheard] When it last came with none.
 */

/** @type {WeakMap<object, Map<unknown, Topic>>} */
const emitters = new WeakMap();

/** @type {(emitter: object, event: unknown) => Topic} */
function topicOf(emitter, event) {
  const topics = emitters.get(emitter) ?? new Map();
  emitters.set(emitter, topics);
  if (!topics.has(event)) topics.set(event, { listeners: [] });
  return topics.get(event);
}

/** @type {(emitter: object, event: unknown, method: string) => void} */
function onListener(emitter, event, method) {
  const stack = currentStack();
  const name = stack?.isDirect ? method : (stack?.name ?? '');
  // `events.once` listens for errors too.
  if (!stack || !ADDERS.test(name) || event === 'error') return;
  const id = idOf(callAt({ ...stack, name }, 'listener'));
  note('request', { id, kind: 'listener', detail: String(event) });
  const topic = topicOf(emitter, event);
  topic.listeners.push({ id, isOnce: /once/i.test(name) });
  const { stack: emitted, time } = topic.unheard ?? {};
  if (time) note('missed', { id, emitted: time, frames: emitted ? framesOf(emitted) : [] });
}

/** @type {(emitter: object, event: unknown) => void} */
function onEmit(emitter, event) {
  const topic = topicOf(emitter, event);
  if (topic.listeners.length === 0) {
    const own = currentStack();
    const stack = own?.isDirect ? { ...own, name: 'emit' } : (own ?? context.inherited?.stack);
    topic.unheard = { stack, time: now() };
  }
  for (const { id } of topic.listeners) note('heard', { id });
  topic.listeners = topic.listeners.filter(({ isOnce }) => !isOnce);
}

function listen() {
  for (const method of ['on', 'addListener', 'prependListener']) {
    before(EventEmitter.prototype, method, (emitter, [event]) => {
      quietly(() => onListener(emitter, event, method));
    });
  }
  before(EventEmitter.prototype, 'emit', (emitter, [event]) => {
    if (!CHATTER.has(event)) quietly(() => onEmit(emitter, event));
  });
}

module.exports = { listen };
