// The members that a socket has as a stream. `stream` itself is not modelled.

const EventEmitter = require('../../loop/events.js');
const { coded } = require('./failures.js');
const { bytesIn, outputOf, wrongType } = require('../service.js');
const { stateOf } = require('./state.js');
const { unmodelled, unmodelledValues } = require('../../host/unmodelled.js');

const emitter = EventEmitter.prototype;

/** @param {unknown} name */
function checkEncoding(name) {
  if (!require('../../values/encodings.js').isEncoding(name)) {
    throw coded('ERR_UNKNOWN_ENCODING', String(name));
  }
}

/** @param {unknown} value */
const functionOr = (value) => /** @type {any} */ (typeof value === 'function' ? value : undefined);

/** @type {(socket: unknown, chunk: any, encoding: any) => import('./outgoing.js').Piece} */
function pieceOf(socket, chunk, encoding) {
  if (chunk === null) throw coded('ERR_STREAM_NULL_VALUES');
  if (!encoding || functionOr(encoding)) encoding = stateOf(socket).defaultEncoding;
  else if (encoding !== 'buffer') checkEncoding(encoding);
  if (typeof chunk === 'string') {
    if (encoding === 'buffer') host.unsupported('writing a string as "buffer"');
    return { chunk, encoding };
  }
  if (ArrayBuffer.isView(chunk)) return { chunk: bytesIn(chunk), encoding };
  return wrongType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);
}

/** @type {Record<string | symbol, (this: any, ...args: any[]) => unknown>} */
const methods = {
  write(chunk, encoding, callback) {
    const piece = pieceOf(this, chunk, encoding);
    piece.callback = functionOr(encoding) ?? functionOr(callback);
    return stateOf(this).outgoing.write(piece) === true;
  },
  end(chunk, encoding, callback) {
    const hasChunk = chunk !== undefined && chunk !== null && !functionOr(chunk);
    const done = functionOr(chunk) ?? functionOr(encoding) ?? functionOr(callback);
    stateOf(this).outgoing.end(hasChunk ? pieceOf(this, chunk, encoding) : undefined, done);
    return this;
  },
  cork() {
    stateOf(this).outgoing.corks++;
  },
  uncork() {
    stateOf(this).outgoing.uncork();
  },
  setDefaultEncoding(name) {
    checkEncoding(name);
    stateOf(this).defaultEncoding = name.toLowerCase();
    return this;
  },
  read(size) {
    stateOf(this).steerOwnReads(true);
    const wanted = Number.isInteger(size) ? size : Number.parseInt(size, 10);
    if (wanted > 2 ** 30) host.unsupported('reading more than 1 GiB at once');
    return stateOf(this).incoming.read(wanted);
  },
  unshift(chunk, encoding) {
    const { incoming } = stateOf(this);
    const isText = typeof chunk === 'string';
    if (encoding || (isText ? !incoming.decoder : incoming.decoder || !ArrayBuffer.isView(chunk))) {
      host.unsupported('unshift of anything but what the socket gives');
    }
    incoming.putBack(isText ? chunk : outputOf(bytesIn(chunk)));
  },
  setEncoding(name) {
    stateOf(this).incoming.decodeWith(new (require('./decoder.js').Decoder)(name));
    return this;
  },
  pause() {
    stateOf(this).steerOwnReads(false);
    stateOf(this).incoming.pause();
    return this;
  },
  resume() {
    stateOf(this).steerOwnReads(true);
    stateOf(this).incoming.resume();
    return this;
  },
  isPaused() {
    const { wasPaused, isFlowing } = stateOf(this).incoming;
    return wasPaused === true || isFlowing === false;
  },
  pipe(target, options) {
    return require('./pipe.js').pipe(this, target, options);
  },
  unpipe(target) {
    require('./pipe.js').unpipe(this, target);
    return this;
  },
  destroy(error, callback) {
    stateOf(this).destroy(error, functionOr(callback));
    return this;
  },
  on(event, listener) {
    emitter.on.call(this, event, listener);
    stateOf(this).incoming.listenerAdded(event);
    return this;
  },
  removeListener(event, listener) {
    emitter.removeListener.call(this, event, listener);
    const { incoming } = stateOf(this);
    if (event === 'readable') incoming.reviewListenersSoon();
    if (event === 'data') incoming.hasDataListener &&= this.listenerCount('data') > 0;
    return this;
  },
  removeAllListeners(...args) {
    emitter.removeAllListeners.apply(this, args);
    if ((args[0] ?? 'readable') === 'readable') stateOf(this).incoming.reviewListenersSoon();
    return this;
  },
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
  [Symbol.asyncDispose]: () => host.unsupported('disposing of a socket'),
  [Symbol.asyncIterator]: () => host.unsupported('iterating over a socket'),
  [Symbol.for('nodejs.util.inspect.custom')]: () => host.unsupported('printing a socket'),
};

/** @type {Record<string, (state: InstanceType<typeof import('./state.js').SocketState>) => unknown>} */
const getters = {
  closed: ({ life }) => life.isClosed,
  destroyed: ({ life }) => life.isDestroyed,
  errored: ({ life }) => life.error,
  readable: ({ life }) => !life.isDestroyed && !life.hasReportedError && !life.hasEnded,
  readableAborted: ({ life }) => !life.isSound && !life.hasEnded,
  readableDidRead: ({ incoming }) => incoming.hasGivenData,
  readableEncoding: ({ incoming }) => incoming.decoder?.encoding ?? null,
  readableEnded: ({ life }) => life.hasEnded,
  readableFlowing: ({ incoming }) => incoming.isFlowing,
  readableHighWaterMark: ({ incoming }) => incoming.limit,
  readableLength: ({ incoming }) => incoming.length,
  readableObjectMode: () => false,
  writable: ({ life, outgoing }) => life.isSound && !outgoing.isEnding,
  writableCorked: ({ outgoing }) => outgoing.corks,
  writableEnded: ({ outgoing }) => outgoing.isEnding,
  writableFinished: ({ life }) => life.hasFinished,
  writableHighWaterMark: ({ outgoing }) => outgoing.limit,
  writableLength: ({ outgoing }) => outgoing.length,
  writableNeedDrain: ({ life, outgoing }) =>
    outgoing.owesDrain && !outgoing.isEnding && !life.isDestroyed,
  writableObjectMode: () => false,
};

const UNMODELLED_METHODS = `asIndexedPairs compose drop every filter find flatMap forEach iterator map
  push reduce some take toArray wrap`;
const UNMODELLED_VALUES = '_readableState _writableState readableBuffer writableBuffer';

/** @type {(target: object, table: typeof getters) => void} */
function defineGetters(target, table) {
  for (const [name, get] of Object.entries(table)) {
    Object.defineProperty(target, name, {
      configurable: true,
      get() {
        return get(stateOf(this));
      },
      set(_value) {
        host.unsupported(`setting Socket.${name}`);
      },
    });
  }
}

const streamMembers = Object.assign(Object.create(emitter), methods, {
  addListener: methods.on,
  off: methods.removeListener,
});
defineGetters(streamMembers, getters);
unmodelled(streamMembers, 'Socket', UNMODELLED_METHODS.split(/\s+/));
unmodelledValues(streamMembers, 'Socket', UNMODELLED_VALUES.split(' '));

module.exports = { defineGetters, streamMembers };
