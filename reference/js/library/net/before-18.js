// The `net` module before Node 18, whose streams are not modelled: only a connection to a Unix path
// that fails. libuv reports that in the pending phase, and the socket closes in the close phase.

const { inClosePhase, inPendingPhase } = require('../../loop/handles.js');
const { queueTick } = require('../../loop/lifecycle.js');
const EventEmitter = require('../../loop/events.js');
const { call, refuseOptions } = require('../service.js');

/** Past this, systems differ in whether a socket's path is cut or refused. */
const MAX_PATH_BYTES = 103;

const UNMODELLED = `_handle _readableState _writableState address bufferSize bytesRead bytesWritten
  closed cork destroySoon end errored isPaused localAddress localPort pipe push read readable
  remoteAddress remoteFamily remotePort resetAndDestroy setTimeout uncork unpipe unshift writable
  write`;

/**
 * @param {string} path
 * @returns {{ code: string, errno: number }}
 */
function whyNoConnection(path) {
  // Three bytes at most stand for one unit of a string.
  const bytes = path.replace(/[^\0-\x7f]/g, '...').length;
  if (bytes > MAX_PATH_BYTES || path.includes('\0')) host.unsupported('net.connect to this path');
  const found = call('fs.stat', path);
  return found.errno === undefined ? host.unsupported('net.connect to a path that exists') : found;
}

class Socket extends EventEmitter {
  connecting = false;
  destroyed = false;
  /** @type {number | undefined} the deferred failure, until it is reported */
  #failure;
  #hasHandle = false;

  /** @param {any} [options] */
  constructor(options) {
    super();
    refuseOptions(options, ['fd', 'handle', 'onread', 'signal', 'timeout']);
  }

  get pending() {
    return true;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    return this.destroyed ? 'closed' : host.unsupported('Socket.readyState');
  }

  /**
   * @param {any} where
   * @param {any} [onConnect]
   */
  connect(where, onConnect) {
    const path = typeof where === 'object' ? where?.path : where;
    if (typeof path !== 'string' || Number(path) >= 0) host.unsupported('net.connect to a port');
    if (this.#hasHandle || this.destroyed) host.unsupported('connecting a socket again');
    if (typeof onConnect === 'function') this.once('connect', onConnect);
    const { code } = whyNoConnection(path);
    this.#hasHandle = true;
    this.connecting = true;
    this.#failure = inPendingPhase('net.connect', () => {
      this.#failure = undefined;
      this.connecting = false;
      const error = Object.assign(new Error(`connect ${code} ${path}`), {
        errno: code,
        code,
        syscall: 'connect',
        address: path,
      });
      this.destroy(error);
    });
    return this;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) {
      return error ? host.unsupported('destroying a socket again with an error') : this;
    }
    this.destroyed = true;
    this.connecting = false;
    if (error) queueTick(() => this.emit('error', error));
    if (this.#hasHandle) inClosePhase('socket.destroy', () => this.emit('close', Boolean(error)));
    else if (host.node.unconnectedSocketCloses) queueTick(() => this.emit('close'));
    if (this.#failure !== undefined) {
      // libuv cancels the request just before the handle closes, and a drain follows that too.
      host.loop.cancelDeferred(this.#failure);
      inClosePhase('net.connect (cancelled)', () => {});
    }
    return this;
  }
}

// The request to connect keeps the loop alive whatever these say, and no data ever flows.
for (const name of [
  'pause',
  'ref',
  'resume',
  'setEncoding',
  'setKeepAlive',
  'setNoDelay',
  'unref',
]) {
  Object.defineProperty(Socket.prototype, name, {
    configurable: true,
    writable: true,
    value() {
      return this;
    },
  });
}
require('../../host/unmodelled.js').unmodelledValues(
  Socket.prototype,
  'Socket',
  UNMODELLED.split(/\s+/),
);

/** @type {import('../service.js').Callback} */
const connect = (where, onConnect) => new Socket(where).connect(where, onConnect);

const addresses = () => require('../addresses.js');

module.exports = require('../../host/on-demand.js').withStandIns('net', {
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  isIP: (/** @type {unknown} */ text) => addresses().isIP(text),
  isIPv4: (/** @type {unknown} */ text) => addresses().isIPv4(text),
  isIPv6: (/** @type {unknown} */ text) => addresses().isIPv6(text),
});
