// What a socket keeps from the program.

const { Incoming } = require('./incoming.js');
const { Life } = require('./life.js');
const { Outgoing } = require('./outgoing.js');
const { coded, systemError } = require('./failures.js');
const { inputOf, outputOf } = require('../service.js');
const { queueTick } = require('../../loop/lifecycle.js');

const behaviour = host.node.sockets;

/** @typedef {InstanceType<typeof import('./handle.js').Handle>} Handle */
/** @typedef {import('./outgoing.js').Piece} Piece */

/** @type {(piece: Piece) => Uint8Array} */
function bytesOf({ chunk, encoding }) {
  if (typeof chunk !== 'string') return chunk;
  return require('../buffer.js').Buffer.from(inputOf(chunk, 'chunk', encoding));
}

/** Joins a socket's stream to its handle. */
class SocketState {
  /** @type {Handle | undefined} */
  handle;
  /** @type {Handle | undefined} kept after the close, for its counts */
  lastHandle;
  life = new Life();
  /** @type {any[]} */
  pipes = [];
  /** @type {Piece[]} a write that waits for the connection */
  early = [];
  /** @type {any} */
  idleTimer;
  /** @type {{ address: string, family: string, port: number } | undefined} */
  peer;
  /** @type {(() => void) | undefined} tells the server that accepted it */
  afterDestroy;
  /** @type {InstanceType<typeof import('./own-buffer.js').OwnBuffer> | undefined} */
  ownBuffer;
  isAborted = false;
  resets = false;
  hasNoDelay = false;
  defaultEncoding = 'utf8';
  #unsentWhenLastSeen = 0;

  /**
   * @param {any} socket
   * @param {{ read: number, write: number }} limits
   */
  constructor(socket, limits) {
    this.socket = socket;
    this.incoming = new Incoming(socket, this.life, limits.read, () => this.#askForBytes());
    this.outgoing = new Outgoing(socket, this.life, limits.write, this);
  }

  /** @param {Handle} handle */
  adopt(handle) {
    for (const part of [this.life, this.incoming, this.outgoing]) part.renew();
    this.handle = this.lastHandle = handle;
    handle.afterRead = (result) => this.handle === handle && this.#afterRead(handle, result);
    handle.ownBuffer = this.ownBuffer;
    this.ownBuffer?.renew();
  }

  /**
   * The bytes for a program's own buffer bypass the stream, so its flow must steer the handle.
   * @param {boolean} isOn
   */
  steerOwnReads(isOn) {
    const { handle, ownBuffer, socket } = this;
    if (!ownBuffer || socket.connecting || !handle) return;
    if (handle.wantsBytes !== isOn) handle.setReading(isOn);
  }

  noteActivity() {
    this.idleTimer?.refresh();
  }

  /** A write that is getting on is activity too. */
  onIdle() {
    const unsent = this.handle?.unsent ?? this.#unsentWhenLastSeen;
    if (this.#unsentWhenLastSeen > 0 && this.#unsentWhenLastSeen !== unsent) {
      this.#unsentWhenLastSeen = unsent;
      this.noteActivity();
    } else {
      this.socket.emit('timeout');
    }
  }

  #askForBytes() {
    if (this.socket.connecting || !this.handle) {
      this.socket.once('connect', () => this.#askForBytes());
    } else if (!this.handle.wantsBytes) {
      this.handle.setReading(true);
    }
  }

  /** @type {(handle: Handle, result: Uint8Array | string) => void} */
  #afterRead(handle, result) {
    this.noteActivity();
    if (typeof result === 'string') {
      this.socket.destroy(systemError('read', result));
    } else if (result.length > 0) {
      const wantsMore =
        this.ownBuffer?.receive(this.socket, result) ?? this.incoming.receive(outputOf(result));
      if (!wantsMore) handle.setReading(false);
    } else if (!this.life.hasEnded) {
      this.incoming.receiveEnd();
      this.socket.read(0);
    }
  }

  /** @type {import('./outgoing.js').Sink['send']} */
  send(pieces, done) {
    if (this.socket.connecting) return this.#sendOnceConnected(pieces, done);
    this.early = [];
    if (!this.handle) return done(coded('ERR_SOCKET_CLOSED'));
    this.noteActivity();
    const parts = pieces.map(bytesOf);
    const bytes = parts.length === 1 ? parts[0] : require('../buffer.js').Buffer.concat(parts);
    this.#unsentWhenLastSeen = bytes.length;
    /** @type {import('./handle.js').Done} */
    const atOnce = (code) => {
      this.#unsentWhenLastSeen = 0;
      done(code && systemError('write', code));
    };
    this.handle.write(bytes, atOnce, (code) => {
      const { isDestroyed } = this.life;
      if (!code && !isDestroyed) this.noteActivity();
      atOnce(isDestroyed && !behaviour.cancelledWriteFails ? undefined : code);
    });
  }

  /** @type {import('./outgoing.js').Sink['send']} */
  #sendOnceConnected(pieces, done) {
    const socket = this.socket;
    const giveUp = () => done(coded('ERR_SOCKET_CLOSED_BEFORE_CONNECTION'));
    this.early = pieces;
    socket.once('connect', () => {
      socket.off('close', giveUp);
      this.send(pieces, done);
    });
    if (behaviour.earlyWriteFails) socket.once('close', giveUp);
  }

  /** @param {() => void} done */
  shut(done) {
    if (this.socket.connecting || (!this.handle && !behaviour.unconnectedSocketFinishes)) {
      this.socket.once('connect', () => this.shut(done));
    } else if (this.handle) {
      this.handle.shutdown(done);
    } else {
      done();
    }
  }

  get bytesWritten() {
    const unsent = [...this.early, ...this.outgoing.waiting].map((piece) => bytesOf(piece).length);
    return unsent.reduce((sum, length) => sum + length, this.lastHandle?.bytesWritten ?? 0);
  }

  /** @type {(error: unknown, callback?: Function) => void} */
  destroy(error, callback) {
    const [socket, { life, handle }] = [this.socket, this];
    if (life.isDestroyed) return callback?.();
    if (behaviour.destroyTellsWaitingWrites && this.outgoing.hasWaiters) {
      queueTick(() => this.outgoing.abandon());
    }
    life.isDestroyed = true;
    life.error ||= error || null;
    socket.connecting = false;
    this.idleTimer?.close();
    if (handle) this.#close(handle, Boolean(error));
    this.handle = undefined;
    life.isClosed = true;
    callback?.(error || null);
    queueTick(() => {
      if (error && !life.hasReportedError) {
        life.hasReportedError = true;
        socket.emit('error', error);
      }
      life.hasReportedClose = true;
    });
    if (!handle) queueTick(() => socket.emit('close'));
    this.afterDestroy?.();
  }

  /** @type {(handle: Handle, hadError: boolean) => void} */
  #close(handle, hadError) {
    const emitClose = () => this.socket.emit('close', hadError);
    if (this.resets) {
      this.resets = false;
      handle.reset(emitClose);
    } else if (host.broken.socketCloseIsTick) {
      handle.close();
      queueTick(() => queueTick(emitClose));
    } else {
      handle.close(emitClose);
    }
  }
}

/** @type {WeakMap<object, SocketState>} */
const states = new WeakMap();

/** @type {(socket: unknown) => SocketState} */
const stateOf = (socket) =>
  states.get(/** @type {object} */ (socket)) ??
  host.unsupported('a method of net.Socket on another object');

module.exports = { SocketState, stateOf, states };
