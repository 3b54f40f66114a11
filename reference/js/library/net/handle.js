// A socket as libuv has it: one descriptor, and its requests. The loop calls the `on…` methods.

const { callbacks, sockets } = host;

/** @typedef {(code?: string) => void} Done told libuv's name for the error, if there was one */
/** @typedef {{ backlog: number, isIpv6Only: boolean }} Terms of a server */

const ignore = () => {};

class Handle {
  bytesRead = 0;
  bytesWritten = 0;
  /** What the stream last asked for. It stays true at the end of the bytes. */
  wantsBytes = false;
  /** @type {(result: Uint8Array | string) => void} no bytes are the end; a string is an error */
  afterRead = ignore;
  /** @type {(accepted: Handle | string) => void} */
  afterAccept = ignore;
  /** @type {{ room: number } | undefined} what the program reads into, if it brings its own */
  ownBuffer;

  #id;
  #isClosed = false;
  /** @type {string | undefined} */
  #boundPath;
  /** @type {{ code?: string, done: Done } | undefined} */
  #connect;
  /** @type {{ code?: string, rest: Uint8Array, done: Done } | undefined} */
  #write;
  /** @type {(() => void) | undefined} */
  #afterShutdown;
  /** @type {(() => void) | undefined} */
  #afterClose;

  /** @type {(label: string, isTcp: boolean) => Handle} */
  static open(label, isTcp) {
    const handle = new Handle(label, isTcp);
    handle.#register();
    return handle;
  }

  /**
   * @param {string} label
   * @param {boolean} isTcp
   */
  constructor(label, isTcp) {
    this.isTcp = isTcp;
    this.#id = host.newId(label);
  }

  #register() {
    const methods = /** @type {any} */ (this);
    callbacks.set(this.#id, (method = 'onClosed', detail) => methods[method](detail));
  }

  /** The bytes of a write that the system has not taken yet. */
  get unsent() {
    return this.#write?.rest.length ?? 0;
  }

  /** @type {(address: string, port: number | undefined, terms: Terms) => string | undefined} */
  listen(address, port, { backlog, isIpv6Only }) {
    if (!host.setting.isReal && !sockets.areChecked()) {
      host.doubt('unchecked-sockets', 'connected sockets on this release of Node or this system');
    }
    if (this.isTcp) return sockets.listen(this.#id, address, port, backlog, isIpv6Only);
    const code = require('./paths.js').listenAt(this.#id, address, backlog);
    if (!code) this.#boundPath = address;
    return code;
  }

  onAcceptable() {
    const accepted = new Handle('accepted socket', this.isTcp);
    const code = sockets.accept(this.#id, accepted.#id);
    if (!code) accepted.#register();
    if (code !== 'EAGAIN') this.afterAccept(code ?? accepted);
  }

  /** @type {(address: string, port: number) => string | undefined} */
  bind(address, port) {
    return sockets.bind(this.#id, address, port);
  }

  /** @type {(address: string, port: number | undefined, done: Done) => void} */
  connect(address, port, done) {
    const code = this.isTcp
      ? sockets.connect(this.#id, address, port)
      : require('./paths.js').connectAt(this.#id, address);
    if (code && this.isTcp && code !== 'ECONNREFUSED') host.unsupported(`connect ${code}`);
    this.#connect = { code, done };
    sockets.connectWaits(this.#id, code !== undefined);
  }

  onConnected() {
    const request = this.#connect;
    this.#connect = undefined;
    request?.done(this.#isClosed ? 'ECANCELED' : (request.code ?? sockets.takeError(this.#id)));
  }

  /** @param {boolean} isOn */
  setReading(isOn) {
    this.wantsBytes = isOn;
    if (!this.#isClosed) sockets.setReading(this.#id, isOn);
  }

  /** @param {number} [writes] */
  onReadable(writes) {
    const room = this.ownBuffer?.room;
    const result = sockets.read(this.#id, writes, room);
    if (result === 'EAGAIN') return;
    // Another read follows at once, and the simulated system cannot make it miss a late FIN.
    if (this.isTcp && typeof result !== 'string' && result.length === room) {
      host.doubt('socket-buffer', 'a TCP read that fills the buffer of "onread"');
    }
    if (typeof result === 'string' || result.length === 0) sockets.setReading(this.#id, false);
    else this.bytesRead += result.length;
    this.afterRead(result);
  }

  onHungUp() {
    sockets.setReading(this.#id, false);
    this.afterRead(new Uint8Array(0));
  }

  onReset() {
    sockets.setReading(this.#id, false);
    this.afterRead('ECONNRESET');
  }

  /**
   * `atOnce` is called if the system takes it all or refuses it, and otherwise `later` will be.
   * @type {(bytes: Uint8Array, atOnce: Done, later: Done) => void}
   */
  write(bytes, atOnce, later) {
    this.bytesWritten += bytes.length;
    const request = { code: undefined, rest: bytes, done: later };
    const isOver = this.#send(request);
    if (isOver && (request.code || !host.broken.writeWaitsForLoop)) return atOnce(request.code);
    this.#write = request;
    if (isOver) sockets.writeEnded(this.#id);
    else sockets.writeWaits(this.#id);
  }

  /** @type {(request: { code?: string, rest: Uint8Array }) => boolean} whether it is over */
  #send(request) {
    const result = sockets.write(this.#id, request.rest);
    if (typeof result === 'number') {
      request.rest = request.rest.subarray(result);
      return request.rest.length === 0;
    }
    if (result !== 'EAGAIN') request.code = result;
    return result !== 'EAGAIN';
  }

  onWritable() {
    if (this.#write && this.#send(this.#write)) sockets.writeEnded(this.#id);
  }

  onWritten() {
    const request = this.#write;
    this.#write = undefined;
    request?.done(request.code ?? (request.rest.length > 0 ? 'ECANCELED' : undefined));
  }

  /** @param {() => void} done */
  shutdown(done) {
    this.#afterShutdown = done;
    if (host.broken.shutdownIsImmediate) this.onShutdown();
    else sockets.shutdownWaits(this.#id);
  }

  onShutdown() {
    const done = this.#afterShutdown;
    this.#afterShutdown = undefined;
    if (!this.#isClosed) sockets.shutdown(this.#id);
    done?.();
  }

  /** @type {(done?: () => void, resets?: boolean) => void} */
  close(done, resets = false) {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#afterClose = done;
    if (this.#boundPath) require('./paths.js').release(this.#boundPath);
    sockets.close(this.#id, done !== undefined, resets);
    const hasRequest = this.#connect || this.#write || this.#afterShutdown;
    if (!done && !hasRequest) callbacks.delete(this.#id);
  }

  /** @param {() => void} done */
  reset(done) {
    // libuv refuses, and Node then waits at its exit for a close that never comes.
    if (this.#afterShutdown) host.unsupported('resetAndDestroy() between end() and "finish"');
    this.close(done, true);
  }

  onClosed() {
    callbacks.delete(this.#id);
    this.#afterClose?.();
  }

  /** @param {boolean} refed */
  setRef(refed) {
    if (!this.#isClosed) sockets.ref(this.#id, refed);
  }

  /** @param {boolean} isOn */
  setNoDelay(isOn) {
    if (this.isTcp) sockets.setNoDelay(this.#id, isOn);
  }

  /** @param {boolean} ofPeer */
  address(ofPeer) {
    // The system picks ports, so they differ between real runs.
    if (this.isTcp) host.twin();
    return this.isTcp ? sockets.address(this.#id, ofPeer) : undefined;
  }
}

module.exports = { Handle };
