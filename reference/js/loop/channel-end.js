// One end of a message channel: the messages that wait there, and the loop's handle for it.

const { expect } = require('../host/signatures.js');
const { openChannel } = require('./handles.js');

/**
 * @typedef {object} Receiver
 * @property {(data: unknown) => void} onMessage
 * @property {() => void} onClose
 */

class ChannelEnd {
  #id = -1;
  /** @type {ChannelEnd} */
  #peer = this;
  /** @type {unknown[]} */
  #inbox = [];
  #taken = 0;
  /** @type {'open' | 'closing' | 'closed'} */
  #state = 'open';
  #isReferenced = false;
  #receiver;

  /**
   * @param {object} port
   * @param {Receiver} receiver
   */
  constructor(port, receiver) {
    ends.set(port, this);
    this.#receiver = receiver;
  }

  /**
   * @param {ChannelEnd} a
   * @param {ChannelEnd} b
   */
  static entangle(a, b) {
    [a.#id, b.#id] = openChannel(a.#events(), b.#events());
    a.#peer = b;
    b.#peer = a;
  }

  #events() {
    return {
      onMessage: () => {
        const data = this.#inbox[this.#taken++];
        if (this.#taken === this.#inbox.length) this.#inbox.length = this.#taken = 0;
        this.#receiver.onMessage(data);
      },
      onClose: () => {
        this.#state = 'closed';
        this.#receiver.onClose();
      },
    };
  }

  /** @param {unknown[]} args a value and a transfer list */
  post(args) {
    const [value, transfer] = /** @type {any[]} */ (args);
    expect('postMessage', args, 'any array|options?');
    if ((transfer?.transfer ?? transfer)?.length > 0) host.unsupported('a transfer list');
    const isPlain = Object(value) !== value && typeof value !== 'symbol';
    const data = isPlain ? value : require('../values/structured-clone.js').structuredClone(value);
    const canSend =
      this.#state === 'open' || (this.#state === 'closing' && host.node.closingPortSends);
    const peer = this.#peer;
    if (!canSend || peer.#state === 'closed') return undefined;
    peer.#inbox.push(data);
    host.loop.post(peer.#id);
    return true;
  }

  /**
   * A port receives, and keeps the loop alive, from its first listener until its last is gone.
   * @param {boolean} isListening
   */
  listen(isListening) {
    this.reference(isListening);
    this.start(isListening);
  }

  /** @param {boolean} isStarted */
  start(isStarted) {
    if (this.#state !== 'closed') host.loop.startPort(this.#id, isStarted);
  }

  /** @param {boolean} isReferenced */
  reference(isReferenced) {
    if (this.#state === 'closed') return;
    this.#isReferenced = isReferenced;
    host.loop.refPort(this.#id, isReferenced);
  }

  get isReferenced() {
    return this.#isReferenced && this.#state !== 'closed';
  }

  close() {
    if (this.#state !== 'open') return;
    this.#state = 'closing';
    host.loop.closePort(this.#id);
  }
}

/** @type {WeakMap<object, ChannelEnd>} */
const ends = new WeakMap();

/** @param {object} port */
const endOf = (port) => /** @type {ChannelEnd} */ (ends.get(port));

/** What a port can do, whichever kind of emitter it is. */
const portMethods = {
  /** @this {any} @param {unknown[]} args */
  postMessage(...args) {
    return endOf(this).post(args);
  },
  /** @this {any} */
  start() {
    endOf(this).start(true);
  },
  /** @this {any} */
  ref() {
    endOf(this).reference(true);
  },
  /** @this {any} */
  unref() {
    endOf(this).reference(false);
  },
  /** @this {any} @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    endOf(this).close();
  },
  [Symbol.for('nodejs.util.inspect.custom')]() {
    return host.unsupported('printing a MessagePort');
  },
};

module.exports = { ChannelEnd, endOf, portMethods };
