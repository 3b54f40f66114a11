// The reading half of a socket: as much of Node's `Readable` as decides which ticks are queued.
// Bytes only ever arrive from the loop, never from within a call to `read()`.

const { queueTick } = require('../../loop/lifecycle.js');

const behaviour = host.node.sockets;

/** @typedef {Uint8Array | string} Chunk */

class Incoming {
  /** @type {Chunk[]} */
  chunks = [];
  length = 0;
  /** @type {boolean | null} null until the program says how it wants to read */
  isFlowing = null;
  /** @type {boolean | null} what the program last asked for, whatever its listeners make of it */
  wasPaused = null;
  hasDataListener = false;
  hasReadableListener = false;
  hasGivenData = false;
  /** The peer will send no more. */
  isAtEnd = false;
  /** @type {InstanceType<typeof import('./decoder.js').Decoder> | undefined} */
  decoder;
  /** @type {Set<unknown>} the piped sockets whose `drain` it waits for */
  blockedBy = new Set();

  #socket;
  #life;
  #askForBytes;
  #hasEverAsked = false;
  #awaitsBytes = false;
  #owesReadable = false;
  #hasAnnounced = false;
  #queued = { resume: false, readAhead: false, end: false };

  /**
   * @param {any} socket
   * @param {InstanceType<typeof import('./life.js').Life>} life
   * @param {number} limit the high-water mark
   * @param {() => void} askForBytes
   */
  constructor(socket, life, limit, askForBytes) {
    this.#socket = socket;
    this.#life = life;
    this.#askForBytes = askForBytes;
    this.limit = limit;
  }

  renew() {
    this.#awaitsBytes = this.isAtEnd = false;
  }

  /** @type {(buffer: Uint8Array) => boolean} whether there is room for more */
  receive(buffer) {
    if (!this.#life.isSound) return false;
    this.#awaitsBytes = false;
    const chunk = this.decoder ? this.decoder.decode(buffer) : buffer;
    if (chunk.length > 0) this.#add(chunk, 'push');
    else this.#readAheadSoon();
    return !this.isAtEnd && (this.length < this.limit || this.length === 0);
  }

  /** @param {Chunk} chunk */
  putBack(chunk) {
    if (this.#life.hasEnded) host.unsupported('unshift after the end of a socket');
    if (chunk.length > 0 && this.#life.isSound) this.#add(chunk, 'unshift');
  }

  /** @type {(chunk: Chunk, where: 'push' | 'unshift') => void} */
  #add(chunk, where) {
    if (this.isFlowing && this.hasDataListener && this.#hasEverAsked && this.length === 0) {
      this.blockedBy.clear();
      this.#give(chunk);
    } else {
      this.length += chunk.length;
      this.chunks[where](chunk);
      if (this.#owesReadable) this.#announceSoon();
    }
    this.#readAheadSoon();
  }

  receiveEnd() {
    this.#awaitsBytes = false;
    if (this.isAtEnd) return;
    this.#keep(this.decoder?.finish() ?? '');
    this.isAtEnd = true;
    [this.#owesReadable, this.#hasAnnounced] = [false, true];
    this.#announce();
  }

  /** @param {Chunk} chunk */
  #keep(chunk) {
    if (chunk.length > 0) this.chunks.push(chunk);
    this.length += chunk.length;
  }

  /** @param {InstanceType<typeof import('./decoder.js').Decoder>} decoder */
  decodeWith(decoder) {
    this.decoder = decoder;
    const text = this.chunks.splice(0).map((chunk) => decoder.decode(chunk));
    if (this.isAtEnd && behaviour.endsLazily) text.push(decoder.finish());
    this.length = 0;
    this.#keep(text.join(''));
  }

  /** @type {(wanted: number) => Chunk | null} NaN takes what there is, and 0 only asks for more */
  read(wanted) {
    if (wanted > this.limit) this.limit = 2 ** (32 - Math.clz32(wanted - 1));
    if (wanted !== 0) this.#hasAnnounced = false;
    const isFull = this.length >= Math.max(this.limit, 1);
    const isSpent = this.isAtEnd && this.length === 0;
    if (isSpent) this.#endSoon();
    else if (wanted === 0 && this.#owesReadable && (isFull || this.isAtEnd)) this.#announceSoon();
    else return this.#readSome(wanted);
    return null;
  }

  /** @param {number} wanted */
  #readSome(wanted) {
    const count = this.#available(wanted);
    if (count === 0 && this.isAtEnd) return null;
    const runsLow = this.#owesReadable || this.length === 0 || this.length - count < this.limit;
    if (runsLow && !this.#awaitsBytes && !this.isAtEnd && this.#life.isSound) {
      this.#awaitsBytes = this.#hasEverAsked = true;
      this.#askForBytes();
    }
    const chunk = count > 0 ? this.#take(count) : null;
    if (chunk === null) this.#owesReadable ||= this.length <= this.limit;
    else this.blockedBy.clear();
    if (this.length === 0 && !this.isAtEnd) this.#owesReadable = true;
    if (this.length === 0 && this.isAtEnd && count !== wanted) this.#endSoon();
    const isSilenced = this.#life.hasReportedError || this.#life.hasReportedClose;
    if (chunk !== null && !isSilenced) this.#give(chunk);
    return chunk;
  }

  /** @param {number} wanted */
  #available(wanted) {
    if (wanted <= 0 || this.length === 0) return 0;
    if (!Number.isNaN(wanted)) return wanted <= this.length ? wanted : +this.isAtEnd * this.length;
    const takesOne = this.isFlowing || (behaviour.readsChunkByChunk && !this.decoder);
    return takesOne ? this.chunks[0].length : this.length;
  }

  /** @type {(count: number) => Chunk} */
  #take(count) {
    this.length -= count;
    /** @type {any[]} */
    const parts = [];
    for (let left = count; left > 0; left -= parts.at(-1).length) {
      const [first] = this.chunks;
      parts.push(first.length <= left ? this.chunks.shift() : first.slice(0, left));
      if (first.length > left) this.chunks[0] = first.slice(left);
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : require('../buffer.js').Buffer.concat(parts);
  }

  /** @param {Chunk} chunk */
  #give(chunk) {
    this.hasGivenData = true;
    this.#socket.emit('data', chunk);
  }

  #flow() {
    while (this.isFlowing && this.#socket.read() !== null);
  }

  #announceSoon() {
    this.#owesReadable = false;
    if (!this.#hasAnnounced) queueTick(() => this.#announce());
    this.#hasAnnounced = true;
  }

  #announce() {
    if (this.#life.isSound && (this.length > 0 || this.isAtEnd)) {
      this.#socket.emit('readable');
      this.#hasAnnounced = false;
    }
    this.#owesReadable ||= !this.isFlowing && !this.isAtEnd && this.length <= this.limit;
    this.#flow();
  }

  #readAheadSoon() {
    if (this.#queued.readAhead || (this.#awaitsBytes && !behaviour.readsAheadWhileReading)) return;
    this.#queued.readAhead = true;
    queueTick(() => {
      const hasRoom = this.length < this.limit || (this.isFlowing && this.length === 0);
      if (hasRoom && !this.#awaitsBytes && !this.isAtEnd) this.#socket.read(0);
      this.#queued.readAhead = false;
    });
  }

  #endSoon() {
    if (this.#life.hasEnded || (this.#queued.end && behaviour.endsLazily)) return;
    this.#queued.end = true;
    queueTick(() => {
      this.#queued.end = false;
      const { error, hasEnded, hasReportedClose } = this.#life;
      if (!error && !hasEnded && !hasReportedClose && this.length === 0) this.#end();
    });
  }

  #end() {
    const socket = this.#socket;
    this.#life.hasEnded = true;
    socket.emit('end');
    if (socket.writable && socket.allowHalfOpen === false) {
      queueTick(() => socket.writable && socket.end());
    } else if (this.#life.hasFinished) {
      socket.destroy();
    }
  }

  pause() {
    if (this.#life.isDestroyed && !behaviour.destroyedStreamPauses) return;
    if (this.isFlowing !== false) {
      this.isFlowing = false;
      this.#socket.emit('pause');
    }
    this.wasPaused = true;
  }

  resume() {
    if (this.#life.isDestroyed && !behaviour.destroyedStreamPauses) return;
    this.wasPaused = false;
    if (this.isFlowing) return;
    this.isFlowing = !this.hasReadableListener;
    if (this.#queued.resume) return;
    this.#queued.resume = true;
    queueTick(() => {
      if (!this.#awaitsBytes) this.#socket.read(0);
      this.#queued.resume = false;
      this.#socket.emit('resume');
      this.#flow();
      if (this.isFlowing && !this.#awaitsBytes) this.#socket.read(0);
    });
  }

  /** @param {unknown} event */
  listenerAdded(event) {
    if (event === 'data') {
      this.hasDataListener = true;
      this.hasReadableListener ||= this.#socket.listenerCount('readable') > 0;
      if (this.isFlowing !== false) this.#socket.resume();
    } else if (event === 'readable' && !this.#life.hasEnded && !this.hasReadableListener) {
      this.hasReadableListener = this.#owesReadable = true;
      this.isFlowing = this.#hasAnnounced = false;
      if (this.length > 0) this.#announceSoon();
      else if (!this.#awaitsBytes) queueTick(() => this.#socket.read(0));
    }
  }

  /** After a `readable` listener has gone, the stream may flow again. */
  reviewListenersSoon() {
    queueTick(() => {
      this.hasReadableListener = this.#socket.listenerCount('readable') > 0;
      if (this.#queued.resume && this.wasPaused === false) this.isFlowing = true;
      else if (this.hasDataListener) this.#socket.resume();
      else if (!this.hasReadableListener) this.isFlowing = null;
    });
  }
}

module.exports = { Incoming };
