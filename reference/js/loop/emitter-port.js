// The MessagePort of Node before 14.7, which is an EventEmitter.

const EventEmitter = require('./events.js');
const { ChannelEnd, portMethods } = require('./channel-end.js');

class MessagePort extends EventEmitter {
  /** @type {unknown} */
  #handler = (/** @type {{ data: unknown }} */ event) => this.emit('message', event.data);

  #end = new ChannelEnd(this, {
    onMessage: (/** @type {unknown} */ data) => {
      if (typeof this.#handler === 'function') this.#handler({ data, target: this });
    },
    onClose: () => this.emit('close'),
  });

  constructor() {
    super();
    /** @param {boolean} isListening */
    const onChange = (isListening) => (/** @type {unknown} */ type) => {
      if (type === 'message' && this.listenerCount(type) === 0) this.#end.listen(isListening);
    };
    this.on('newListener', onChange(true));
    this.on('removeListener', onChange(false));
  }

  get onmessage() {
    return this.#handler;
  }

  set onmessage(handler) {
    this.#handler = handler;
    this.#end.listen(typeof handler === 'function');
  }
}

Object.assign(MessagePort.prototype, portMethods);

module.exports = { MessagePort };
