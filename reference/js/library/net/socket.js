// `net.Socket`.

const EventEmitter = require('../../loop/events.js');
const { SocketState, stateOf, states } = require('./state.js');
const { coded, errors } = require('./failures.js');
const { connect } = require('./connect.js');
const { defineGetters, streamMembers } = require('./stream-members.js');
const { queueTick } = require('../../loop/lifecycle.js');
const { countOf, refuseOptions } = require('../service.js');

const UNMODELLED_OPTIONS = `blockList construct destroy fd final handle read typeOfService write
  writev`.split(/\s+/);
const UNMODELLED_MEMBERS = `_destroy _final _handle _onTimeout _parent _read _server _unrefTimer
  _write _writev getTypeOfService setTypeOfService`.split(/\s+/);

/** @type {(options: any, own: string) => number} */
function limitOf(options, own) {
  const given = options.highWaterMark ?? options[own];
  return countOf(given ?? host.node.sockets.highWaterMark, 'a highWaterMark');
}

/**
 * A function and no class, since old code calls it without `new`.
 * @this {any}
 * @param {any} [given]
 * @returns {any}
 */
function Socket(given) {
  if (!(this instanceof Socket)) return Reflect.construct(Socket, [given]);
  const options = typeof given === 'number' ? { fd: true } : { ...given };
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[name]) {
      throw errors().ERR_INVALID_ARG_VALUE(`options.${name}`, options[name], 'is not supported');
    }
  }
  refuseOptions(options, UNMODELLED_OPTIONS);
  if (options.fd !== undefined || options.readable === false || options.writable === false) {
    host.unsupported('a socket that is made from a descriptor, or with one half');
  }
  if (options.keepAliveInitialDelay !== undefined) {
    errors().validateNumber(options.keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  }
  const socket = /** @type {any} */ (this);
  EventEmitter.call(socket, options);
  const state = new SocketState(socket, {
    read: limitOf(options, 'readableHighWaterMark'),
    write: limitOf(options, 'writableHighWaterMark'),
  });
  states.set(socket, state);
  state.hasNoDelay = Boolean(options.noDelay);
  Object.assign(socket, { connecting: false, allowHalfOpen: Boolean(options.allowHalfOpen) });
  socket.server = null;
  if (options.encoding) socket.setEncoding(options.encoding);
  if (options.defaultEncoding) socket.setDefaultEncoding(options.defaultEncoding);
  if (options.onread) state.ownBuffer = require('./own-buffer.js').OwnBuffer.of(options.onread);
  if (options.signal) require('./abort.js').obey(socket, options.signal);
  socket.on('end', () => {
    if (!socket.allowHalfOpen) socket.write = writeAfterPeerEnded;
  });
}

/** @type {(this: any, ...args: any[]) => boolean} */
function writeAfterPeerEnded(chunk, encoding, callback) {
  if (!this.writableEnded) return streamMembers.write.call(this, chunk, encoding, callback);
  const message = 'This socket has been ended by the other party';
  const error = Object.assign(new Error(message), { code: 'EPIPE' });
  const done = typeof encoding === 'function' ? encoding : callback;
  if (typeof done === 'function') queueTick(() => done(error));
  this.destroy(error);
  return false;
}

/** @type {(socket: any, refed: boolean) => any} */
function setRef(socket, refed) {
  const { handle } = stateOf(socket);
  if (handle) handle.setRef(refed);
  else socket.once('connect', () => setRef(socket, refed));
  return socket;
}

/** @param {any} ms */
function checkTimeout(ms) {
  if (typeof ms !== 'number') errors().validateNumber(ms, 'msecs');
  if (!(ms >= 0 && ms < Infinity)) {
    throw errors().ERR_OUT_OF_RANGE('msecs', 'a non-negative finite number', ms);
  }
  if (ms >= 2 ** 31) host.unsupported("a socket's timeout of more than 24 days");
}

/** @type {Record<string, (this: any, ...args: any[]) => unknown>} */
const methods = {
  constructor: Socket,
  connect(...args) {
    connect(this, args);
    return this;
  },
  address() {
    return stateOf(this).handle?.address(false) ?? {};
  },
  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },
  resetAndDestroy() {
    const state = stateOf(this);
    const reset = () => {
      state.resets = true;
      this.destroy();
    };
    if (!state.handle) this.destroy(coded('ERR_SOCKET_CLOSED'));
    else if (!state.handle.isTcp) throw coded('ERR_INVALID_HANDLE_TYPE');
    else if (this.connecting) this.once('connect', reset);
    else reset();
    return this;
  },
  setTimeout(ms, callback) {
    if (this.destroyed) return this;
    const state = stateOf(this);
    this.timeout = ms;
    checkTimeout(ms);
    state.idleTimer?.close();
    const { setTimeout } = require('../../loop/timers.js');
    state.idleTimer = ms === 0 ? undefined : setTimeout(() => state.onIdle(), ms).unref();
    if (callback === undefined) return this;
    if (typeof callback !== 'function') errors().validateFunction(callback, 'callback');
    return ms === 0 ? this.removeListener('timeout', callback) : this.once('timeout', callback);
  },
  setNoDelay(isOn = true) {
    const state = stateOf(this);
    state.hasNoDelay = Boolean(isOn);
    state.handle?.setNoDelay(state.hasNoDelay);
    return this;
  },
  // A loopback peer cannot vanish in silence, so the probes would never find anything.
  setKeepAlive() {
    return this;
  },
  ref() {
    return setRef(this, true);
  },
  unref() {
    return setRef(this, false);
  },
};

/** @param {InstanceType<typeof import('./state.js').SocketState>} state */
function peerOf(state) {
  if (!state.socket.connecting) state.peer ??= state.handle?.address(true);
  return state.peer;
}

/** @param {any} socket */
function readyState({ connecting, readable, writable }) {
  if (connecting) return 'opening';
  if (readable) return writable ? 'open' : 'readOnly';
  return writable ? 'writeOnly' : 'closed';
}

Socket.prototype = Object.assign(Object.create(streamMembers), methods);
if (!host.node.sockets.hasResetAndDestroy) delete Socket.prototype.resetAndDestroy;
defineGetters(Socket.prototype, {
  _connecting: ({ socket }) => socket.connecting,
  bufferSize: ({ handle, outgoing }) => handle && outgoing.length,
  bytesRead: ({ lastHandle }) => lastHandle?.bytesRead ?? 0,
  bytesWritten: (state) => state.bytesWritten,
  localAddress: ({ handle }) => handle?.address(false)?.address,
  localFamily: ({ handle }) => handle?.address(false)?.family,
  localPort: ({ handle }) => handle?.address(false)?.port,
  pending: ({ handle, socket }) => !handle || socket.connecting,
  readyState: ({ socket }) => readyState(socket),
  remoteAddress: (state) => peerOf(state)?.address,
  remoteFamily: (state) => peerOf(state)?.family,
  remotePort: (state) => peerOf(state)?.port,
});
require('../../host/unmodelled.js').unmodelledValues(
  Socket.prototype,
  'Socket',
  UNMODELLED_MEMBERS,
);

Object.defineProperty(Socket.prototype, host.emitterKind, { value: 'socket' });

module.exports = { Socket };
