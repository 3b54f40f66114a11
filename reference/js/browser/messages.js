// postMessage to the window itself, and MessageChannel.

const {
  EventTarget,
  defineHandler,
  eventClass,
  fire,
  handlerOf,
  portIds,
  setHandler,
} = require('./events.js');
const { enqueue, newTask, runNow } = require('./script.js');

const MessageEvent = eventClass('MessageEvent', {
  data: null,
  lastEventId: '',
  ports: Object.freeze([]),
  source: null,
});
Object.defineProperty(MessageEvent.prototype, 'origin', {
  get() {
    // The page's origin has a port number that differs from run to run.
    return this.source ? host.unsupported("a message's origin") : '';
  },
});

/**
 * @param {unknown} message
 * @param {any} transfer
 */
function copy(message, transfer) {
  const isPlain = Object(message) !== message && typeof message !== 'symbol' && !transfer;
  return isPlain
    ? message
    : require('../values/structured-clone.js').structuredClone(message, { transfer });
}

/**
 * @param {unknown} message
 * @param {any} [target] an origin, or options
 * @param {Iterable<unknown>} [transfer]
 */
function postMessage(message, target, transfer) {
  const options = typeof target === 'string' ? { targetOrigin: target, transfer } : Object(target);
  const { targetOrigin = '/' } = options;
  if (targetOrigin !== '*' && targetOrigin !== '/')
    host.unsupported(`postMessage to the origin "${targetOrigin}"`);
  const data = copy(message, options.transfer);
  const deliver = () => fire(globalThis, new MessageEvent('message', { data, source: globalThis }));
  if (host.broken.messageIsMicrotask) enqueue('posted message', () => runNow(deliver()));
  else host.page.postToWindow(newTask('posted message', deliver));
}

/** @type {(first: MessagePort, second: MessagePort) => void} */
let entangle;

class MessagePort extends EventTarget {
  #id = host.newId('port');
  /** @type {MessagePort | undefined} */
  #other;

  static {
    entangle = (first, second) => {
      [first.#other, second.#other] = [second, first];
    };
  }

  constructor() {
    super();
    portIds.set(this, this.#id);
    if (host.broken.portStartsItself) this.start();
  }

  /**
   * @param {unknown} message
   * @param {any} [options] a list to transfer, or options
   */
  postMessage(message, options) {
    const data = copy(message, Array.isArray(options) ? options : options?.transfer);
    const receiver = this.#other;
    if (!receiver) return;
    const id = newTask('port message', () => fire(receiver, new MessageEvent('message', { data })));
    host.page.postToPort(id, receiver.#id);
  }

  start() {
    host.page.startPort(this.#id);
  }

  close() {
    if (this.#other) this.#other.#other = undefined;
    this.#other = undefined;
    host.page.closePort(this.#id);
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  addEventListener(type, callback, options) {
    if (type === 'close') refuseCloseEvent();
    super.addEventListener(type, callback, options);
  }

  get onmessage() {
    return handlerOf(this, 'message');
  }
  set onmessage(handler) {
    setHandler(this, 'message', handler);
    this.start();
  }
  /** @param {unknown} _ */
  set onclose(_) {
    refuseCloseEvent();
  }

  get [Symbol.toStringTag]() {
    return 'MessagePort';
  }
}
defineHandler(MessagePort.prototype, 'messageerror');

/** The standard fires it when the other port is collected, too, and Chromium never does. */
const refuseCloseEvent = () => host.unsupported("a port's close event");

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort();

  constructor() {
    entangle(this.port1, this.port2);
  }

  get [Symbol.toStringTag]() {
    return 'MessageChannel';
  }
}

module.exports = { MessageChannel, MessageEvent, MessagePort, postMessage };
