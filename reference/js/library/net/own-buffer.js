// The option `onread`: a socket reads into the program's buffer, and its stream sees only the end.

/** More would make each read allocate that much. */
const MOST_BYTES = 64 << 20;

class OwnBuffer {
  /** @type {Uint8Array} */
  #buffer = new Uint8Array(0);
  #source;
  #callback;

  /** @type {(onread: any) => OwnBuffer | undefined} Node ignores an option of another shape */
  static of(onread) {
    const hasSource = onread.buffer instanceof Uint8Array || typeof onread.buffer === 'function';
    const isValid = typeof onread === 'object' && typeof onread.callback === 'function';
    return isValid && hasSource ? new OwnBuffer(onread) : undefined;
  }

  /** @param {{ buffer: any, callback: Function }} onread */
  constructor({ buffer, callback }) {
    this.#source = buffer;
    this.#callback = callback;
  }

  get room() {
    return this.#buffer.length;
  }

  /** Gets the buffer for the next read. */
  renew() {
    const buffer = typeof this.#source === 'function' ? (0, this.#source)() : this.#source;
    const isUsable = buffer instanceof Uint8Array && buffer.length > 0;
    if (!isUsable || buffer.length > MOST_BYTES) host.unsupported('this buffer for "onread"');
    this.#buffer = buffer;
  }

  /** @type {(socket: unknown, bytes: Uint8Array) => boolean} whether to go on reading */
  receive(socket, bytes) {
    this.#buffer.set(bytes);
    const wantsMore = this.#callback.call(socket, bytes.length, this.#buffer) !== false;
    this.renew();
    return wantsMore;
  }
}

module.exports = { OwnBuffer };
