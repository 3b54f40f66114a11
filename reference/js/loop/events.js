// EventEmitter. `process` extends it, so whatever is rare lives in files that load on demand.

/** @typedef {((...args: any[]) => any) & { listener?: Function }} Listener */
/** @typedef {string | symbol} EventName */

const errorMonitor = Symbol('events.errorMonitor');
const captures = Symbol('kCapture');
let defaultMaxListeners = 10;
const rare = () => require('./events-rare.js');

/**
 * A function and not a class, because old code calls `EventEmitter.call(this)`.
 * @this {any}
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) {
    this._events = Object.create(null);
    this._eventsCount = 0;
  }
  this._maxListeners ||= undefined;
  const wanted = options?.captureRejections;
  if (wanted) require('../values/errors.js').validateBoolean(wanted, 'options.captureRejections');
  this[captures] = wanted || statics.captureRejections;
}

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function')
    require('../values/errors.js').validateFunction(listener, 'listener');
}

/**
 * As in Node, `_events` holds a lone listener bare, and packages rely on that.
 * @param {any} emitter
 * @param {EventName} type
 * @returns {Listener[]} a copy
 */
function listenersOf(emitter, type) {
  const held = emitter._events?.[type];
  if (held === undefined) return [];
  return typeof held === 'function' ? [held] : held.slice();
}

/**
 * @param {any} emitter
 * @param {EventName} type
 * @param {Listener} listener
 * @param {'push' | 'unshift'} end
 */
function add(emitter, type, listener, end) {
  checkListener(listener);
  if (emitter[host.emitterKind])
    host.uses(`the ${emitter[host.emitterKind]} event ${String(type)}`);
  if (!host.isProxy(listener) && Object.hasOwn(listener, 'apply'))
    host.uses('a listener with an apply of its own');
  if (emitter._events?.newListener)
    emitter.emit('newListener', type, listener.listener ?? listener);
  const events = (emitter._events ??= Object.create(null));
  if (events[type] === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof events[type] === 'function') events[type] = [events[type]];
  const list = events[type];
  list[end](listener);
  const most = emitter._maxListeners ?? defaultMaxListeners;
  if (most > 0 && list.length > most && !list.warned) {
    list.warned = true;
    rare().warnOfLeak(emitter, type, list.length, most);
  }
  return emitter;
}

/**
 * @param {any} emitter
 * @param {EventName} type
 * @param {Listener} listener
 */
function firingOnce(emitter, type, listener) {
  checkListener(listener);
  let fired = false;
  /** @type {Listener} */
  const wrapper = (...args) => {
    if (fired) return undefined;
    emitter.removeListener(type, wrapper);
    fired = true;
    return listener.apply(emitter, args);
  };
  wrapper.listener = listener;
  return wrapper;
}

/** @type {Record<string, any> & ThisType<any>} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /** @type {(type: EventName, ...args: any[]) => boolean} */
  emit(type, ...args) {
    if (type === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const listeners = listenersOf(this, type);
    if (listeners.length === 0) {
      if (type === 'error') throw rare().unhandledError(args[0]);
      return false;
    }
    if (host.broken.emitIsDeferred && rare().emitLater(this, listeners, args)) return true;
    for (const listener of listeners) {
      if (host.broken.emitSkipsRemovedListener && !listenersOf(this, type).includes(listener))
        continue;
      const result = listener.apply(this, args);
      if (this[captures] && result !== undefined && result !== null) {
        rare().captureRejection(this, captures, result, [type, ...args]);
      }
    }
    return true;
  },

  /** @type {(type: EventName, listener: Listener) => any} */
  addListener(type, listener) {
    return add(this, type, listener, 'push');
  },

  /** @type {(type: EventName, listener: Listener) => any} */
  prependListener(type, listener) {
    return add(this, type, listener, 'unshift');
  },

  /** @type {(type: EventName, listener: Listener) => any} */
  once(type, listener) {
    this.on(type, firingOnce(this, type, listener));
    return this;
  },

  /** @type {(type: EventName, listener: Listener) => any} */
  prependOnceListener(type, listener) {
    this.prependListener(type, firingOnce(this, type, listener));
    return this;
  },

  /** @type {(type: EventName, listener: Listener) => any} */
  removeListener(type, listener) {
    checkListener(listener);
    const list = listenersOf(this, type);
    const at = list.findLastIndex((held) => held === listener || held.listener === listener);
    if (at < 0) return this;
    const [removed] = list.splice(at, 1);
    if (list.length === 0) {
      delete this._events[type];
      this._eventsCount--;
    } else if (list.length === 1) {
      this._events[type] = list[0];
    } else {
      this._events[type].splice(at, 1);
    }
    if (this._events.removeListener) this.emit('removeListener', type, removed.listener ?? removed);
    return this;
  },

  /** @type {(...types: EventName[]) => any} */
  removeAllListeners(...types) {
    // Those who listen for removals go last, so that they hear of the others.
    const others = this.eventNames().filter((/** @type {EventName} */ t) => t !== 'removeListener');
    for (const type of types.length > 0 ? [types[0]] : [...others, 'removeListener']) {
      for (const listener of listenersOf(this, type).reverse()) this.removeListener(type, listener);
    }
    return this;
  },

  /** @param {EventName} type */
  listeners(type) {
    if (type === undefined) host.unsupported('listeners() of no event');
    return listenersOf(this, type).map((held) => held.listener ?? held);
  },

  /** @param {EventName} type */
  rawListeners(type) {
    return listenersOf(this, type);
  },

  /** @type {(type: EventName, listener?: Listener) => number} */
  listenerCount(type, listener) {
    const list = listenersOf(this, type);
    if (listener === undefined || listener === null) return list.length;
    return list.filter((held) => held === listener || held.listener === listener).length;
  },

  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },

  /** @param {number} most */
  setMaxListeners(most) {
    require('../values/errors.js').validateNumber(most, 'setMaxListeners', 0);
    this._maxListeners = most;
    return this;
  },

  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },
};
methods.on = methods.addListener;
methods.off = methods.removeListener;
Object.assign(EventEmitter.prototype, methods);

/** @type {any} */
const statics = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  usingDomains: false,
  EventEmitterAsyncResource: function () {
    host.unsupported('events.EventEmitterAsyncResource');
  },
});
Object.defineProperty(statics, 'defaultMaxListeners', {
  enumerable: true,
  get: () => defaultMaxListeners,
  set(most) {
    require('../values/errors.js').validateNumber(most, 'defaultMaxListeners', 0);
    defaultMaxListeners = most;
  },
});
Object.defineProperty(statics, 'captureRejections', {
  enumerable: true,
  get: () => Reflect.get(EventEmitter.prototype, captures) ?? false,
  set(isOn) {
    require('../values/errors.js').validateBoolean(isOn, 'EventEmitter.captureRejections');
    Object.defineProperty(EventEmitter.prototype, captures, { value: isOn, writable: true });
  },
});
for (const name of ['once', 'on', 'addAbortListener']) {
  statics[name] = (/** @type {any[]} */ ...args) =>
    /** @type {any} */ (require('./events-async.js'))[name](...args);
}
for (const name of ['getEventListeners', 'getMaxListeners', 'setMaxListeners', 'listenerCount']) {
  statics[name] = (/** @type {any[]} */ ...args) =>
    /** @type {any} */ (rare())[name].apply(statics, args);
}

module.exports = statics;
