// Event and EventTarget as the DOM standard has them. Node's differ: they have no path, and walk
// a live list of listeners.

const { invoke, runNow } = require('./script.js');

/** @type {WeakMap<object, (() => void)[]>} what each signal does before it fires `abort` */
const abortSteps = new WeakMap();

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {any} init
 * @property {boolean} [isTrusted]
 * @property {object | null} target
 * @property {object | null} currentTarget
 * @property {object[]} path
 * @property {number} phase
 * @property {boolean} [isCancelled]
 * @property {boolean} [isPassive]
 * @property {boolean} [isStopped]
 * @property {boolean} [isStoppedAtOnce]
 * @property {number} [timeStamp]
 */

/**
 * @typedef {object} Listener
 * @property {string} type
 * @property {any} callback
 * @property {boolean} capture
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [isRemoved]
 */

/** The next target on an event's path: a node's parent, or the document's window. @type {WeakMap<object, object>} */
const parents = new WeakMap();

/** What a real page fires of its own accord, at times that are not modelled. */
const PAGE_EVENTS =
  /^(DOMContentLoaded|load|readystatechange|page(show|reveal|hide)|(before)?unload|visibilitychange|resize)$/;

/** @type {WeakMap<object, Listener[]>} */
const listeners = new WeakMap();

/** The loop's id for each message port. @type {WeakMap<object, number>} */
const portIds = new WeakMap();

/** @type {(event: Event) => EventState} */
let stateOf;

class Event {
  static NONE = 0;
  static CAPTURING_PHASE = 1;
  static AT_TARGET = 2;
  static BUBBLING_PHASE = 3;

  /** @type {EventState} */
  #state;

  static {
    stateOf = (event) => event.#state;
  }

  /**
   * @param {string} type
   * @param {object} [init]
   */
  constructor(type, init) {
    if (arguments.length === 0) throw new TypeError('An event needs a type.');
    this.#state = {
      type: `${type}`,
      init: { ...init },
      target: null,
      currentTarget: null,
      path: [],
      phase: 0,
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
    return Boolean(this.#state.isTrusted);
  }
  get target() {
    return this.#state.target;
  }
  get currentTarget() {
    return this.#state.currentTarget;
  }
  get eventPhase() {
    return this.#state.phase;
  }
  get defaultPrevented() {
    return Boolean(this.#state.isCancelled);
  }
  get cancelBubble() {
    return Boolean(this.#state.isStopped);
  }
  set cancelBubble(value) {
    if (value) this.stopPropagation();
  }

  /** Read on demand: a use of the clock weakens a verdict, and few programs look. */
  get timeStamp() {
    return (this.#state.timeStamp ??= host.clock());
  }

  composedPath() {
    return this.#state.path.slice();
  }
  preventDefault() {
    if (this.cancelable && !this.#state.isPassive) this.#state.isCancelled = true;
  }
  stopPropagation() {
    this.#state.isStopped = true;
  }
  stopImmediatePropagation() {
    this.#state.isStopped = this.#state.isStoppedAtOnce = true;
  }

  get [Symbol.toStringTag]() {
    return 'Event';
  }
}

/**
 * A kind of event whose own members come from its init dictionary.
 * @param {string} name
 * @param {Record<string, unknown>} defaults
 */
function eventClass(name, defaults) {
  const Class = class extends Event {};
  Object.defineProperty(Class, 'name', { value: name });
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: name });
  for (const [member, fallback] of Object.entries(defaults)) {
    Object.defineProperty(Class.prototype, member, {
      configurable: true,
      get() {
        const value = stateOf(this).init[member];
        return value === undefined ? fallback : value;
      },
    });
  }
  return Class;
}

/**
 * A list is replaced, never changed, so a dispatch keeps the one that it began with.
 * @param {object} target
 * @param {Listener[]} list
 * @param {string} changedType
 */
function setListeners(target, list, changedType) {
  listeners.set(target, list);
  if (changedType !== 'message') return;
  const count = list.filter(({ type }) => type === 'message').length;
  if (target === globalThis) host.page.listenToWindow(count > 0);
  else if (portIds.has(target)) host.page.listenToPort(Number(portIds.get(target)), count > 0);
}

/**
 * @param {object} target
 * @param {Listener} listener
 */
function remove(target, listener) {
  listener.isRemoved = true;
  const others = listeners.get(target)?.filter((other) => other !== listener) ?? [];
  setListeners(target, others, listener.type);
}

/**
 * @param {object} target
 * @param {Listener} wanted
 */
function find(target, { type, callback, capture }) {
  return listeners
    .get(target)
    ?.find((it) => it.type === type && it.callback === callback && it.capture === capture);
}

/**
 * @param {object} target
 * @param {Listener} listener
 */
function add(target, listener) {
  const isPage =
    target === globalThis || Reflect.get(target, Symbol.toStringTag) === 'HTMLDocument';
  if (isPage && PAGE_EVENTS.test(listener.type)) host.unsupported(`the ${listener.type} event`);
  if (find(target, listener)) return;
  setListeners(target, [...(listeners.get(target) ?? []), listener], listener.type);
}

/** @param {any} options */
const capturesOf = (options) => Boolean(Object(options) === options ? options.capture : options);

/**
 * @param {any} target
 * @param {Event} event
 * @param {boolean} capture
 * @returns {Task}
 */
function* callListeners(target, event, capture) {
  const state = stateOf(event);
  if (state.isStopped) return;
  state.currentTarget = target;
  state.phase =
    target === state.target
      ? Event.AT_TARGET
      : capture
        ? Event.CAPTURING_PHASE
        : Event.BUBBLING_PHASE;
  for (const listener of listeners.get(target) ?? []) {
    if (listener.isRemoved || listener.type !== state.type || listener.capture !== capture)
      continue;
    if (listener.once) remove(target, listener);
    const { callback } = listener;
    state.isPassive = listener.passive;
    yield* invoke(() =>
      typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent(event),
    );
    yield 'listener';
    state.isPassive = false;
    if (state.isStoppedAtOnce) return;
  }
}

/**
 * @param {any} target
 * @param {Event} event
 * @returns {Task}
 */
function* dispatch(target, event) {
  const state = stateOf(event);
  state.target = target;
  for (let next = target; next; next = parents.get(next)) state.path.push(next);
  for (const each of state.path.toReversed()) yield* callListeners(each, event, true);
  for (const each of event.bubbles ? state.path : [target])
    yield* callListeners(each, event, false);
  Object.assign(state, {
    currentTarget: null,
    path: [],
    phase: 0,
    isStopped: false,
    isStoppedAtOnce: false,
  });
}

/**
 * Dispatches an event of the browser's own.
 * @param {object} target
 * @param {Event} event
 */
function fire(target, event) {
  stateOf(event).isTrusted = true;
  return dispatch(target, event);
}

/** The window has these methods too, and a program calls them there with no `this`. */
class EventTarget {
  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  addEventListener(type, callback, options) {
    const target = this ?? globalThis;
    if (callback === null || callback === undefined) return;
    if (Object(callback) !== callback) throw new TypeError('A listener must be an object.');
    const { once, passive, signal } = Object(options);
    if (signal?.aborted) return;
    const listener = { type: `${type}`, callback, capture: capturesOf(options), once, passive };
    add(target, listener);
    if (signal) abortSteps.get(signal)?.push(() => remove(target, listener));
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  removeEventListener(type, callback, options) {
    const target = this ?? globalThis;
    const listener = find(target, { type: `${type}`, callback, capture: capturesOf(options) });
    if (listener) remove(target, listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (!(event instanceof Event)) throw new TypeError('Only an Event can be dispatched.');
    if (stateOf(event).path.length > 0) {
      throw new DOMException('The event is already being dispatched.', 'InvalidStateError');
    }
    stateOf(event).isTrusted = false;
    runNow(dispatch(this ?? globalThis, event));
    return !event.defaultPrevented;
  }

  get [Symbol.toStringTag]() {
    return 'EventTarget';
  }
}

/** @type {WeakMap<object, Map<string, { handler: Function, listener: Listener }>>} */
const handlers = new WeakMap();

/**
 * What a property such as `onmessage` holds.
 * @param {object} target
 * @param {string} type
 */
const handlerOf = (target, type) => handlers.get(target)?.get(type)?.handler ?? null;

/**
 * A handler keeps the place of the first, until the property is set to null.
 * @param {object} target
 * @param {string} type
 * @param {unknown} handler
 */
function setHandler(target, type, handler) {
  const slots = handlers.get(target) ?? new Map();
  handlers.set(target, slots);
  const old = slots.get(type);
  if (typeof handler !== 'function') {
    if (old) remove(target, old.listener);
    slots.delete(type);
    return;
  }
  /** @param {any} event */
  const callback = (event) => {
    const current = slots.get(type).handler;
    const isError = target === globalThis && event[Symbol.toStringTag] === 'ErrorEvent';
    const args = isError
      ? [event.message, event.filename, event.lineno, event.colno, event.error]
      : [event];
    if (current.apply(target, args) === isError) event.preventDefault();
  };
  const listener = old?.listener ?? { type, callback, capture: false };
  slots.set(type, { handler, listener });
  add(target, listener);
}

/**
 * Adds a property such as `onclick`.
 * @param {object} owner
 * @param {string} type
 */
function defineHandler(owner, type) {
  Object.defineProperty(owner, `on${type}`, {
    configurable: true,
    get() {
      return handlerOf(this ?? globalThis, type);
    },
    set(handler) {
      setHandler(this ?? globalThis, type, handler);
    },
  });
}

host.onReset(() => {
  listeners.delete(globalThis);
  handlers.delete(globalThis);
});

const CustomEvent = eventClass('CustomEvent', { detail: null });
const ErrorEvent = eventClass('ErrorEvent', {
  error: undefined,
  message: '',
  filename: '',
  lineno: 0,
  colno: 0,
});
const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', {
  promise: undefined,
  reason: undefined,
});

module.exports = {
  CustomEvent,
  ErrorEvent,
  Event,
  EventTarget,
  PromiseRejectionEvent,
  abortSteps,
  defineHandler,
  eventClass,
  fire,
  handlerOf,
  parents,
  portIds,
  setHandler,
};
