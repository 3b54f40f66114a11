// The writing half of a socket: as much of Node's `Writable` as decides which ticks are queued.

const { queueTick } = require('../../loop/lifecycle.js');
const { coded } = require('./failures.js');

const { bareWriteQueuesTick, sockets: behaviour } = host.node;

/** @typedef {(error?: unknown) => void} Callback */
/** @typedef {{ chunk: Uint8Array | string, encoding: string, callback?: Callback }} Piece */
/** @typedef {{ send(pieces: Piece[], done: Callback): void, shut(done: () => void): void }} Sink */

class Outgoing {
  /** @type {Piece[]} what waits for the write that is under way, or for `uncork()` */
  waiting = [];
  /** Counts a string's units, not its bytes. */
  length = 0;
  corks = 0;
  isEnding = false;
  owesDrain = false;

  #socket;
  #life;
  #sink;
  #isWriting = false;
  #isFlushing = false;
  #hasShut = false;
  /** @type {Callback[]} */
  #endCallbacks = [];
  /** @type {{ callback?: Callback, count: number } | undefined} writes that share the last tick */
  #shared;
  #hasTick = false;

  /**
   * @param {any} socket
   * @param {InstanceType<typeof import('./life.js').Life>} life
   * @param {number} limit the high-water mark
   * @param {Sink} sink
   */
  constructor(socket, life, limit, sink) {
    this.#socket = socket;
    this.#life = life;
    this.#sink = sink;
    this.limit = limit;
  }

  renew() {
    this.#hasShut = this.isEnding = false;
  }

  /** @type {(piece: Piece) => boolean | Error} whether there is room for more, or the refusal */
  write(piece) {
    if (this.isEnding || this.#life.isDestroyed) {
      const code = this.isEnding ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED';
      const error = coded(code, 'write');
      const { callback } = piece;
      queueTick(() => callback?.(error));
      this.#fail(error);
      return error;
    }
    this.length += piece.chunk.length;
    const hadRoom = !behaviour.testsRoomAfterWrite && this.#testRoom();
    if (this.#isWriting || this.corks > 0 || this.#life.error) this.waiting.push(piece);
    else this.#send([piece], piece.callback);
    return (behaviour.testsRoomAfterWrite ? this.#testRoom() : hadRoom) && this.#life.isSound;
  }

  #testRoom() {
    const hasRoom =
      this.length < this.limit || (this.length === 0 && behaviour.testsRoomAfterWrite);
    this.owesDrain ||= !hasRoom;
    return hasRoom;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.#life.isDestroyed) this.#socket.destroy(error);
  }

  /** @type {(pieces: Piece[], callback?: Callback) => void} */
  #send(pieces, callback) {
    const length = pieces.length > 1 ? this.length : pieces[0].chunk.length;
    let isAtOnce = true;
    this.#isWriting = true;
    this.#sink.send(pieces, (error) => {
      this.#isWriting = false;
      this.length -= length;
      if (error) {
        this.#life.error ||= error;
        if (isAtOnce) queueTick(() => this.#afterFailure(error, callback));
        else this.#afterFailure(error, callback);
        return;
      }
      this.#flush();
      if (isAtOnce) this.#afterWriteSoon(callback);
      else this.#afterWrites(1, callback);
    });
    isAtOnce = false;
  }

  /** @type {(error: unknown, callback?: Callback) => void} */
  #afterFailure(error, callback) {
    callback?.(error);
    this.abandon();
    this.#fail(error);
  }

  /** @param {Callback} [callback] */
  #afterWriteSoon(callback) {
    if (!callback && !bareWriteQueuesTick) {
      if (this.owesDrain && this.length === 0 && !this.#hasTick) {
        this.#hasTick = true;
        queueTick(() => this.#afterWrites(1));
      } else {
        this.#finishIfDone();
      }
    } else if (this.#shared && this.#shared.callback === callback) {
      this.#shared.count++;
    } else {
      const shared = { callback, count: 1 };
      [this.#shared, this.#hasTick] = [shared, true];
      queueTick(() => {
        this.#shared = undefined;
        this.#afterWrites(shared.count, callback);
      });
    }
  }

  /** @type {(count: number, callback?: Callback) => void} */
  #afterWrites(count, callback) {
    this.#hasTick = false;
    if (this.owesDrain && this.length === 0 && !this.isEnding && !this.#life.isDestroyed) {
      this.owesDrain = false;
      this.#socket.emit('drain');
    }
    for (let left = count; left > 0; left--) {
      callback?.(host.node.major >= 20 ? null : undefined);
    }
    if (this.#life.isDestroyed) this.abandon();
    this.#finishIfDone();
  }

  uncork() {
    if (this.corks === 0) return;
    this.corks--;
    if (!this.#isWriting) this.#flush();
  }

  /** All that waits goes out as one write. */
  #flush() {
    const pieces = this.waiting;
    if (pieces.length === 0 || this.corks > 0 || this.#isFlushing || this.#life.isDestroyed) return;
    this.#isFlushing = true;
    /** @type {Callback} */
    const callAll = (error) => pieces.forEach(({ callback }) => callback?.(error));
    const isJoint = pieces.length > 1 && pieces.some((piece) => piece.callback);
    this.#send(pieces, isJoint ? callAll : pieces[0].callback);
    this.waiting = [];
    this.#isFlushing = false;
  }

  /** @type {(last: Piece | undefined, callback?: Callback) => void} */
  end(last, callback) {
    const life = this.#life;
    const written = last && this.write(last);
    this.corks = Math.min(this.corks, 1);
    this.uncork();
    /** @type {unknown} */
    let refusal = written instanceof Error ? written : undefined;
    if (!refusal && !this.isEnding && !life.error) {
      this.isEnding = true;
      this.#finishIfDone();
    } else if (callback && life.hasFinished) {
      refusal ??= coded('ERR_STREAM_ALREADY_FINISHED', 'end');
    } else if (callback && life.isDestroyed) {
      refusal ??= coded('ERR_STREAM_DESTROYED', 'end');
    }
    if (host.node.major >= 20) refusal ??= life.error;
    if (callback && refusal) queueTick(() => callback(refusal));
    else if (callback) this.#endCallbacks.push(callback);
  }

  get #isDone() {
    const life = this.#life;
    const isIdle = !this.#isWriting && this.length === 0 && this.waiting.length === 0;
    // A socket that connects again at once hears of its old end afterwards, and never finishes.
    const isOver = life.hasFinished || life.hasReportedClose;
    return this.isEnding && isIdle && life.isSound && !isOver;
  }

  #finishIfDone() {
    if (!this.#isDone || this.#hasShut) return;
    this.#hasShut = true;
    this.#sink.shut(() => {
      if (!this.#isDone) return;
      this.#socket.emit('prefinish');
      queueTick(() => this.#finish());
    });
  }

  #finish() {
    this.#life.hasFinished = true;
    const nothing = host.node.major >= 20 ? null : undefined;
    for (const callback of this.#endCallbacks.splice(0)) callback(nothing);
    this.#socket.emit('finish');
    if (this.#life.hasEnded) this.#socket.destroy();
  }

  /** Whether `destroy()` leaves callbacks to be told. */
  get hasWaiters() {
    return this.waiting.length > 0 || this.#endCallbacks.length > 0;
  }

  /** Tells all that waits that it never will be written. A write under way is heard out first. */
  abandon() {
    if (this.#isWriting) return;
    /** @param {string} call */
    const reason = (call) => this.#life.error || coded('ERR_STREAM_DESTROYED', call);
    // A callback may call `end()`, which sends all that waits and so cuts this loop short.
    for (let at = 0; at < this.waiting.length; at++) {
      const { chunk, callback } = this.waiting[at];
      this.length -= chunk.length;
      callback?.(reason('write'));
    }
    for (const callback of this.#endCallbacks.splice(0)) callback(reason('end'));
    this.waiting = [];
  }
}

module.exports = { Outgoing };
