// `net.Server`.

const EventEmitter = require('../../loop/events.js');
const { Handle } = require('./handle.js');
const { Socket } = require('./socket.js');
const { coded, errors, listenError, portOf, systemError } = require('./failures.js');
const { isPath, noteOptions, optionsFrom } = require('./connect.js');
const { queueTick } = require('../../loop/lifecycle.js');
const { refuseOptions } = require('../service.js');
const { stateOf } = require('./state.js');

const USUAL_BACKLOG = 511;
const UNMODELLED_OPTIONS = '_handle handle readableAll reusePort writableAll'.split(' ');

/**
 * @typedef {object} Listener
 * @property {InstanceType<typeof Handle>} [handle]
 * @property {string} [path]
 * @property {number} connections
 * @property {number} calls of `listen` and `close`; a later one overrules a lookup
 * @property {boolean} refed
 */

/** @typedef {import('./handle.js').Terms} Terms */

/** @type {WeakMap<object, Listener>} */
const listeners = new WeakMap();

/** @type {(server: any) => Listener} */
const listenerOf = (server) =>
  listeners.get(server) ?? host.unsupported('a method of net.Server on another object');

/**
 * @this {any}
 * @param {any} [given]
 * @param {any} [onConnection]
 * @returns {any}
 */
function Server(given, onConnection) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [given, onConnection]);
  const server = /** @type {any} */ (this);
  const [options, listener] =
    typeof given === 'function' ? [{}, given] : [given ?? {}, onConnection];
  if (typeof options !== 'object') throw errors().ERR_INVALID_ARG_TYPE('options', 'Object', given);
  refuseOptions(options, ['blockList']);
  noteOptions(options);
  for (const name of ['keepAliveInitialDelay', 'highWaterMark']) {
    if (options[name] !== undefined) errors().validateNumber(options[name], `options.${name}`);
  }
  EventEmitter.call(server);
  listeners.set(server, { connections: 0, calls: 0, refed: true });
  if (typeof listener === 'function') server.on('connection', listener);
  const hasLimit = options.highWaterMark >= 0 && host.node.major >= 20;
  Object.assign(server, {
    allowHalfOpen: options.allowHalfOpen || false,
    pauseOnConnect: Boolean(options.pauseOnConnect),
    noDelay: Boolean(options.noDelay),
    keepAlive: Boolean(options.keepAlive),
    keepAliveInitialDelay: Math.trunc(Math.max(options.keepAliveInitialDelay || 0, 0) / 1000),
    highWaterMark: hasLimit ? options.highWaterMark : host.node.sockets.highWaterMark,
  });
}

/** @param {any} server */
function closeIfIdle(server) {
  const { handle, connections } = listenerOf(server);
  if (handle || connections > 0) return;
  const emit = () => server.emit('close');
  if (host.broken.serverCloseIsTimer) require('../../loop/timers.js').setTimeout(emit);
  else queueTick(emit);
}

/** @type {(server: any, handle: InstanceType<typeof Handle>) => void} */
function turnAway(server, handle) {
  const [local, remote] = [handle.address(false), handle.address(true)];
  const details = {
    __proto__: null,
    localAddress: local?.address,
    localPort: local?.port,
    localFamily: local?.family,
    remoteAddress: remote?.address,
    remotePort: remote?.port,
    remoteFamily: remote?.family,
  };
  server.emit('drop', ...(handle.isTcp ? [details] : []));
  handle.close();
}

/** @type {(server: any, handle: InstanceType<typeof Handle> | string) => void} */
function welcome(server, handle) {
  if (typeof handle === 'string') return void server.emit('error', systemError('accept', handle));
  const listener = listenerOf(server);
  const { allowHalfOpen, highWaterMark, maxConnections } = server;
  const isLimited =
    maxConnections || (maxConnections === 0 && host.node.sockets.zeroConnectionsIsALimit);
  if (isLimited && listener.connections >= maxConnections) return turnAway(server, handle);
  const socket = Reflect.construct(Socket, [{ allowHalfOpen, highWaterMark }]);
  const state = stateOf(socket);
  state.adopt(handle);
  if (server.pauseOnConnect) state.incoming.isFlowing = false;
  else socket.read(0);
  if (server.noDelay) socket.setNoDelay(true);
  listener.connections++;
  socket.server = server;
  state.afterDestroy = () => {
    listener.connections--;
    closeIfIdle(server);
  };
  server.emit('connection', socket);
}

/** @type {(server: any, address: string, port: number | undefined, terms: Terms) => void} */
function startListening(server, address, port, terms) {
  const listener = listenerOf(server);
  if (listener.handle) host.unsupported('listening twice at once');
  const handle = Handle.open('server', port !== undefined);
  const code = handle.listen(address, port, terms);
  if (code) {
    handle.close();
    const error = listenError(code, address, port ?? -1);
    queueTick(() => server.emit('error', error));
    return;
  }
  listener.handle = handle;
  handle.afterAccept = (/** @type {any} */ accepted) => welcome(server, accepted);
  if (!listener.refed) handle.setRef(false);
  const emit = () => listener.handle && server.emit('listening');
  if (host.broken.listeningIsTimer) require('../../loop/timers.js').setTimeout(emit);
  else queueTick(emit);
}

/**
 * Even an IP address goes through `dns.lookup`, which answers in a tick.
 * @type {(server: any, name: unknown, port: number, terms: Terms) => void}
 */
function lookUpAndListen(server, name, port, terms) {
  const listener = listenerOf(server);
  const { calls } = listener;
  /** @param {import('../lookup.js').Address[]} found */
  const done = ([{ address }]) => {
    const isOverruled = calls !== listener.calls && host.node.sockets.closeCancelsListen;
    if (!isOverruled) startListening(server, address, port, terms);
  };
  const { literal, lookUpLocalhost } = require('../lookup.js');
  const address = literal(name, undefined);
  if (address && host.broken.listenSkipsLookup) done([address]);
  else if (address) queueTick(() => done([address]));
  else lookUpLocalhost('dns.lookup', undefined, done);
}

/** @type {(server: any, signal: any) => void} */
function closeOnAbort(server, signal) {
  errors().validateAbortSignal(signal, 'options.signal');
  const close = () => server.close();
  if (signal.aborted) return queueTick(close);
  signal.addEventListener('abort', close, { once: true });
  server.once('close', () => signal.removeEventListener('abort', close));
}

/** @type {(server: any, refed: boolean) => any} */
function setRef(server, refed) {
  const listener = listenerOf(server);
  listener.refed = refed;
  listener.handle?.setRef(refed);
  return server;
}

/** @type {Record<string | symbol, (this: any, ...args: any[]) => unknown>} */
const methods = {
  constructor: Server,
  listen(...args) {
    const [[options, callback], listener] = [optionsFrom(args), listenerOf(this)];
    if (listener.handle) throw coded('ERR_SERVER_ALREADY_LISTEN');
    if (callback) this.once('listening', callback);
    refuseOptions(options, UNMODELLED_OPTIONS);
    if (options.fd !== undefined) host.unsupported('listening on a descriptor');
    listener.calls++;
    if (options.signal !== undefined) closeOnAbort(this, options.signal);
    const isAnyPort = typeof args[0] === 'function' || args.length === 0 || 'port' in options;
    const port = typeof args[0] === 'function' ? 0 : (options.port ?? (isAnyPort ? 0 : undefined));
    const counts = [options.backlog, args[1], args[2]].map(Number);
    const backlog = Math.trunc(counts.find((count) => count >= 1) ?? USUAL_BACKLOG);
    const terms = { backlog, isIpv6Only: options.ipv6Only === true };
    if (typeof port === 'number' || typeof port === 'string') {
      const number = portOf(port, 'options.port');
      if (options.host) lookUpAndListen(this, options.host, number, terms);
      else startListening(this, '::', number, terms);
    } else if (options.path && isPath(options.path)) {
      listener.path = options.path;
      startListening(this, options.path, undefined, terms);
    } else {
      const hasPlace = 'port' in options || 'path' in options;
      const reason = hasPlace ? undefined : 'must have the property "port" or "path"';
      throw errors().ERR_INVALID_ARG_VALUE('options', options, reason);
    }
    return this;
  },
  close(callback) {
    const listener = listenerOf(this);
    listener.calls++;
    if (typeof callback === 'function') {
      const refuse = () => callback(coded('ERR_SERVER_NOT_RUNNING'));
      this.once('close', listener.handle ? callback : refuse);
    }
    listener.handle?.close();
    listener.handle = undefined;
    closeIfIdle(this);
    return this;
  },
  address() {
    const { handle, path } = listenerOf(this);
    return handle?.address(false) ?? path ?? null;
  },
  getConnections(callback) {
    const { connections } = listenerOf(this);
    queueTick(() => callback(null, connections));
    return this;
  },
  ref() {
    return setRef(this, true);
  },
  unref() {
    return setRef(this, false);
  },
  [Symbol.for('nodejs.rejection')](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
  [Symbol.asyncDispose]: () => host.unsupported('disposing of a server'),
  [Symbol.for('nodejs.util.inspect.custom')]: () => host.unsupported('printing a server'),
};

Server.prototype = Object.assign(Object.create(EventEmitter.prototype), methods);
Object.defineProperty(Server.prototype, 'listening', {
  configurable: true,
  get() {
    return listenerOf(this).handle !== undefined;
  },
});
require('../../host/unmodelled.js').unmodelledValues(Server.prototype, 'Server', [
  '_connectionKey',
  '_connections',
  '_handle',
  '_pipeName',
]);

Object.defineProperty(Server.prototype, host.emitterKind, { value: 'server' });

module.exports = { Server };
