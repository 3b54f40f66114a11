// Event and EventTarget as Node has them: one target, with no capturing or bubbling.

const { expect, signed } = require('../host/signatures.js');
const { queueTick, state: lifecycle } = require('./lifecycle.js');

const errors = () => require('../values/errors.js');

/** Past this, Node warns of a leak. */
const MOST_LISTENERS = 10;

/** A listener option for built-ins: it is called even after `stopImmediatePropagation`. */
const unstoppable = Symbol('unstoppable');
/** An event option for built-ins: it sets `isTrusted`. */
const trusted = Symbol('trusted');
/** A method for built-ins: it is told the type whenever a listener is added or removed. */
const watchListeners = Symbol('watchListeners');

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {any} init
 * @property {EventTarget | null} target
 * @property {boolean} dispatching
 * @property {boolean} prevented
 * @property {boolean} stopped
 * @property {boolean} bubbleCancelled
 * @property {number} [timeStamp]
 */

/**
 * @typedef {object} Entry
 * @property {any} listener
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} unstoppable
 * @property {boolean} removed
 */

/** @type {(event: Event) => EventState} */
let stateOf;
/** @type {(target: EventTarget, type: string) => Entry[]} */
let entriesOf;

class Event {
  static NONE = 0;
  static CAPTURING_PHASE = 1;
  static AT_TARGET = 2;
  static BUBBLING_PHASE = 3;

  /** @type {EventState} */
  #state;

  static {
    stateOf = (event) => event.#state;
    for (const phase of Object.keys(this)) {
      Object.defineProperty(this, phase, { configurable: false, writable: false });
    }
  }

  /**
   * @param {string} type
   * @param {object} [init]
   */
  constructor(type, init) {
    if (arguments.length === 0) throw errors().ERR_MISSING_ARGS('type');
    expect('Event', [type, init], 'string|number options?');
    this.#state = {
      type: `${type}`,
      init: { ...init },
      target: null,
      dispatching: false,
      prevented: false,
      stopped: false,
      bubbleCancelled: false,
    };
  }

  get type() {
    return this.#state.type;
  }
  get bubbles() {
    return Boolean(this.#state.init.bubbles);
  }
  get cancelable() {
    return Boolean(this.#state.init.cancelable);
  }
  get composed() {
    return Boolean(this.#state.init.composed);
  }
  get isTrusted() {
    return Boolean(this.#state.init[trusted]);
  }
  get target() {
    return this.#state.target;
  }
  get srcElement() {
    return this.#state.target;
  }
  get currentTarget() {
    return this.#state.dispatching ? this.#state.target : null;
  }
  get eventPhase() {
    return this.#state.dispatching ? Event.AT_TARGET : Event.NONE;
  }
  get defaultPrevented() {
    return this.cancelable && this.#state.prevented;
  }
  get returnValue() {
    return !this.defaultPrevented;
  }
  get cancelBubble() {
    return this.#state.bubbleCancelled;
  }
  set cancelBubble(value) {
    if (value) this.stopPropagation();
  }

  /** Read on demand: a use of the clock weakens a verdict, and few programs look. */
  get timeStamp() {
    return (this.#state.timeStamp ??= host.clock('event.timeStamp'));
  }

  composedPath() {
    return this.#state.dispatching ? [this.#state.target] : [];
  }
  preventDefault() {
    this.#state.prevented = true;
  }
  stopPropagation() {
    this.#state.bubbleCancelled = true;
  }
  stopImmediatePropagation() {
    this.stopPropagation();
    this.#state.stopped = true;
  }

  get [Symbol.toStringTag]() {
    return 'Event';
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { type, defaultPrevented, cancelable, timeStamp } = this;
    const fields = inspect({ type, defaultPrevented, cancelable, timeStamp }, options);
    return depth < 0 ? this.constructor.name : `${this.constructor.name} ${fields}`;
  }
}

class CustomEvent extends Event {
  get detail() {
    return stateOf(this).init.detail ?? null;
  }

  get [Symbol.toStringTag]() {
    return 'CustomEvent';
  }
}

/** @type {(error: unknown, event: Event) => void} */
function raise(error, event) {
  if (host.node.listenerErrorWaitsForTick || !lifecycle.process) throw error;
  lifecycle.process.emit('error', error, event);
}

/**
 * From Node 16, a listener's exception does not reach the dispatcher.
 * @param {EventTarget} target
 * @param {any} listener
 * @param {Event} event
 */
function callListener(target, listener, event) {
  const raiseInTick = (/** @type {unknown} */ error) => queueTick(() => raise(error, event));
  try {
    const result =
      typeof listener === 'function' ? listener.call(target, event) : listener.handleEvent?.(event);
    const then = result?.then;
    if (typeof then === 'function') then.call(result, undefined, raiseInTick);
  } catch (error) {
    if (host.node.listenerErrorWaitsForTick) raiseInTick(error);
    else raise(error, event);
  }
}

/** @param {any} options */
const capturesOf = (options) =>
  typeof options === 'boolean' ? options : Boolean(options?.capture);

class EventTarget {
  /** @type {Map<string, Entry[]>} */
  #entries = new Map();
  /** @type {(string | false)[]} the types that are being dispatched to several listeners */
  #running = [];

  static {
    entriesOf = (target, type) => target.#entries.get(type) ?? [];
  }

  /**
   * @param {string} type
   * @param {any} listener
   * @param {any} [options]
   */
  addEventListener(type, listener, options) {
    if (arguments.length < 2) throw errors().ERR_MISSING_ARGS('type', 'listener');
    if (listener === null || listener === undefined) return;
    if (Object(listener) !== listener) {
      throw errors().ERR_INVALID_ARG_TYPE('listener', 'EventListener', listener);
    }
    const capture = capturesOf(options);
    if (capture) host.uses('the option capture');
    const signal = options?.signal;
    if (signal?.aborted) return;
    const remove = () => this.removeEventListener(type, listener, { capture });
    signal?.addEventListener('abort', remove, { once: true, [unstoppable]: true });

    const entries = entriesOf(this, String(type));
    if (entries.some((entry) => entry.listener === listener && entry.capture === capture)) return;
    if (entries.length >= MOST_LISTENERS) host.uses('more than ten listeners on an EventTarget');
    if (this.#running.includes(String(type))) host.uses('a listener added during its own event');
    const once = Boolean(options?.once);
    entries.push({ listener, capture, once, unstoppable: options?.[unstoppable], removed: false });
    this.#entries.set(String(type), entries);
    this[watchListeners](String(type));
  }

  /** @type {(type: string) => void} */
  [watchListeners]() {}

  /**
   * @param {string} type
   * @param {any} listener
   * @param {any} [options]
   */
  removeEventListener(type, listener, options) {
    const capture = options?.capture === true;
    const entries = entriesOf(this, String(type));
    const at = entries.findIndex(
      (entry) => entry.listener === listener && entry.capture === capture,
    );
    if (at >= 0) entries.splice(at, 1)[0].removed = true;
    this[watchListeners](String(type));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (arguments.length === 0) host.unsupported('dispatchEvent with no event');
    if (!(event instanceof Event)) throw errors().ERR_INVALID_ARG_TYPE('event', 'Event', event);
    const state = stateOf(event);
    if (state.target) host.uses('an event that is dispatched again');
    if (state.dispatching) {
      const message = `The event "${state.type}" is already being dispatched`;
      throw errors().codedError(Error, 'ERR_EVENT_RECURSION', message);
    }
    state.target = this;
    state.dispatching = true;
    if (this.#running.includes(state.type)) host.uses('an event inside another of its type');
    const entries = entriesOf(this, state.type);
    // The walk of a list is over as its only listener is called, so nothing can disturb it.
    this.#running.push(entries.length > 1 && state.type);
    const queue = entries.slice();
    for (let i = 0; i < queue.length; i++) {
      const entry = queue[i];
      // Node walks a live list one step ahead, so it reaches a listener added by any but the last.
      if (i === queue.length - 1) queue.push(...entries.filter((other) => !queue.includes(other)));
      if (entry.removed || (state.stopped && !entry.unstoppable)) continue;
      if (entry.once) {
        entry.removed = true;
        entries.splice(entries.indexOf(entry), 1);
        this[watchListeners](state.type);
      }
      callListener(this, entry.listener, event);
    }
    state.dispatching = false;
    this.#running.pop();
    return !event.defaultPrevented;
  }

  get [Symbol.toStringTag]() {
    return 'EventTarget';
  }
}

signed(EventTarget.prototype, 'EventTarget', {
  addEventListener: 'any? $; string|number any options|boolean?',
  removeEventListener: 'string|number function|object|wrong options|boolean?',
});

/**
 * Adds a property such as `onabort`, whose listener keeps the place of its first assignment.
 * @param {EventTarget} prototype
 * @param {string} type
 */
function defineEventHandler(prototype, type) {
  /** @type {WeakMap<EventTarget, any>} */
  const handlers = new WeakMap();
  Object.defineProperty(prototype, `on${type}`, {
    configurable: true,
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      const isFirst = !handlers.has(this);
      handlers.set(this, handler);
      if (!isFirst || typeof handler !== 'function') host.uses(`on${type} replaced or cleared`);
      if (!isFirst) return;
      this.addEventListener(type, (/** @type {Event} */ event) => {
        const current = handlers.get(this);
        return typeof current === 'function' ? current.call(this, event) : undefined;
      });
    },
  });
}

/** @type {(target: EventTarget, type: string) => unknown[]} */
const listenersOf = (target, type) => entriesOf(target, type).map((entry) => entry.listener);

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  defineEventHandler,
  listenersOf,
  trusted,
  unstoppable,
  watchListeners,
};
