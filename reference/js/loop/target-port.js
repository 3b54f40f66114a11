// Today's MessagePort: an EventTarget that also has an emitter's methods.

const {
  Event,
  EventTarget,
  defineEventHandler,
  listenersOf,
  watchListeners,
} = require('./event-target.js');
const { expect } = require('../host/signatures.js');
const { ChannelEnd, portMethods } = require('./channel-end.js');

class MessageEvent extends Event {
  #init;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init) {
    super(type);
    expect('MessageEvent', [type, init], 'string options?');
    if (init?.source || init?.ports !== undefined) host.unsupported('a MessageEvent with ports');
    this.#init = { data: null, origin: '', lastEventId: '', source: null, ports: [], ...init };
  }

  get data() {
    return this.#init.data === undefined ? null : this.#init.data;
  }
  get origin() {
    return `${this.#init.origin}`;
  }
  get lastEventId() {
    return `${this.#init.lastEventId}`;
  }
  get source() {
    return this.#init.source;
  }
  get ports() {
    return this.#init.ports;
  }
}

/**
 * The values of the events that a port made, which listeners added with `on` get in their place.
 * @type {WeakMap<object, unknown>}
 */
const values = new WeakMap();

class MessagePort extends EventTarget {
  /** @type {WeakMap<Function, Function>} */
  #adapters = new WeakMap();
  #isListening = false;
  #hasHandler = false;
  #isClearing = false;

  #end = new ChannelEnd(this, {
    onMessage: (/** @type {unknown} */ data) => this.emit('message', data),
    onClose: () => this.dispatchEvent(new Event('close')),
  });

  /** @param {string} type */
  [watchListeners](type) {
    if (type === 'message') this.#followListeners();
  }

  #followListeners() {
    const isListening = this.listenerCount('message') > 0;
    if (isListening !== this.#isListening && !this.#isClearing) this.#end.listen(isListening);
    this.#isListening = isListening;
  }

  get onmessage() {
    return Reflect.get(handlers, 'onmessage', this);
  }

  set onmessage(handler) {
    // Node counts the first assignment as a listener, whatever is assigned.
    const isFirst = !this.#hasHandler;
    Reflect.set(handlers, 'onmessage', handler, this);
    this.#hasHandler = true;
    if (!isFirst) this.#followListeners();
  }

  /** @param {string} type */
  listenerCount(type) {
    const isIdle = type === 'message' && this.#hasHandler && typeof this.onmessage !== 'function';
    return listenersOf(this, type).length - Number(isIdle);
  }

  /** @param {Function} listener */
  #adapted(listener) {
    if (typeof listener !== 'function') host.unsupported('a listener that is not a function');
    /** @param {object} event */
    const adapter = (event) => listener.call(this, values.has(event) ? values.get(event) : event);
    if (!this.#adapters.has(listener)) this.#adapters.set(listener, adapter);
    return this.#adapters.get(listener);
  }

  /** @type {(type: string, listener: Function) => this} */
  on(type, listener) {
    this.addEventListener(type, this.#adapted(listener));
    return this;
  }

  /** @type {(type: string, listener: Function) => this} */
  once(type, listener) {
    this.addEventListener(type, this.#adapted(listener), { once: true });
    return this;
  }

  /** @type {(type: string, listener: any, options?: unknown) => this} */
  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /** @type {(type: string, listener: any, options?: unknown) => void} */
  removeEventListener(type, listener, options) {
    super.removeEventListener(type, this.#adapters.get(listener), options);
    super.removeEventListener(type, listener, options);
  }

  /**
   * Unlike removing them one by one, this leaves the port started and referenced.
   * @param {string} [type]
   */
  removeAllListeners(type) {
    if (this.#hasHandler) host.unsupported('removeAllListeners on a port with onmessage');
    this.#isClearing = true;
    for (const each of type === undefined ? ['message', 'messageerror', 'close'] : [type]) {
      for (const listener of listenersOf(this, each)) this.removeEventListener(each, listener);
    }
    this.#isClearing = false;
    return this;
  }

  /**
   * @param {string} type
   * @param {unknown} [data]
   */
  emit(type, data) {
    expect('MessagePort.emit', [type], 'string');
    const hadListeners = this.listenerCount(type) > 0;
    const event = type === 'message' ? new MessageEvent(type, { data }) : new Event(type);
    values.set(event, data);
    this.dispatchEvent(event);
    return hadListeners;
  }

  hasRef() {
    return this.#end.isReferenced;
  }
}

/** @type {any} */
const handlers = {};
defineEventHandler(handlers, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');

const { on: addListener, off: removeListener } = MessagePort.prototype;
Object.assign(MessagePort.prototype, portMethods, { addListener, removeListener });
for (const name of ['eventNames', 'getMaxListeners', 'setMaxListeners']) {
  Object.assign(MessagePort.prototype, { [name]: () => host.unsupported(`MessagePort.${name}`) });
}

module.exports = { MessageEvent, MessagePort };
