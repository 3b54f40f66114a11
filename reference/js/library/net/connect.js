// From `socket.connect()` to the `connect` event: looking up the host, and trying its addresses.

const { Handle } = require('./handle.js');
const { bindError, coded, connectError, errors, portOf } = require('./failures.js');
const { queueTick } = require('../../loop/lifecycle.js');
const { refuseOptions } = require('../service.js');
const { isIP } = require('../addresses.js');
const { stateOf } = require('./state.js');

/** @typedef {import('../lookup.js').Address} Address */
/** @typedef {{ localAddress?: string, localPort?: number }} Origin */

/** `dns.ADDRCONFIG`. */
const ADDRESSES_IN_USE = 32;

const defaults = {
  selectsFamily: host.node.sockets.selectsFamily,
  attemptMs: host.node.sockets.attemptMs,
};

/** @param {unknown} text */
const isPath = (text) => typeof text === 'string' && !(Number(text) >= 0);

/** @param {object} options */
const noteOptions = (options) =>
  Object.keys(options).forEach((name) => host.uses(`the net option ${name}`));

/** @type {(args: any[]) => [options: any, callback: Function | undefined]} of `connect` or `listen` */
function optionsFrom(args) {
  if (typeof args[0] === 'object' && args[0] !== null) noteOptions(args[0]);
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  if (args.length === 0) return [{}, undefined];
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (isPath(first)) return [{ path: first }, callback];
  return [typeof second === 'string' ? { port: first, host: second } : { port: first }, callback];
}

/** @type {(socket: any, event: string, ...args: unknown[]) => void} */
function tellOfAttempt(socket, event, ...args) {
  if (host.node.emitsConnectionAttemptFailed) socket.emit(event, ...args);
}

/** @param {any} socket */
function becomeConnected(socket) {
  const state = stateOf(socket);
  socket.connecting = false;
  state.noteActivity();
  if (state.hasNoDelay) state.handle?.setNoDelay(true);
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused()) socket.read(0);
}

/** @type {(socket: any, address: string, port?: number, family?: number, from?: Origin) => void} */
function connectTo(socket, address, port, family, { localAddress, localPort } = {}) {
  if (localAddress || localPort) {
    localAddress ||= family === 4 ? '0.0.0.0' : '::';
    if (isIP(localAddress) !== family) host.unsupported('a localAddress of another family');
    const code = stateOf(socket).handle?.bind(localAddress, localPort || 0);
    if (code) return void socket.destroy(bindError(code, localAddress, localPort || 0));
  }
  tellOfAttempt(socket, 'connectionAttempt', address, port, family);
  const handle = stateOf(socket).handle ?? host.unsupported('destroy() in "connectionAttempt"');
  if (!handle.isTcp && require('./paths.js').isTooLong(address)) {
    const error = connectError('EINVAL', address);
    error.message += ' - Local (undefined:undefined)';
    return void socket.destroy(error);
  }
  handle.connect(address, port, (code) => {
    if (socket.destroyed) return;
    if (stateOf(socket).handle !== handle) host.unsupported('connecting again before "close"');
    if (!code) return becomeConnected(socket);
    socket.connecting = false;
    const error = connectError(code, address, port);
    if (localAddress && localPort) {
      error.message += ` - Local (${localAddress}:${localPort})`;
      Object.assign(error, { localAddress, localPort });
    }
    tellOfAttempt(socket, 'connectionAttemptFailed', address, port, family, error);
    socket.destroy(error);
  });
}

/**
 * Tries each address on a handle of its own. All but the last have a limited time.
 * @type {(socket: any, addresses: Address[], port: number, ms: number, failures: any[]) => void}
 */
function tryEach(socket, [first, ...rest], port, ms, failures) {
  if (stateOf(socket).isAborted) return;
  if (!first) {
    socket.destroy(Object.assign(new AggregateError(failures), { code: failures[0].code }));
    return;
  }
  const [{ address, family }, state] = [first, stateOf(socket)];
  if (failures.length > 0) {
    state.handle?.close();
    state.adopt(Handle.open('net.connect', true));
  }
  socket.emit('connectionAttempt', address, port, family);
  socket.autoSelectFamilyAttemptedAddresses.push(`${address}:${port}`);
  const handle = state.handle ?? host.unsupported('destroy() in "connectionAttempt"');
  /** @param {Error} error */
  const goOn = (error) =>
    socket.connecting && tryEach(socket, rest, port, ms, [...failures, error]);
  let isAbandoned = false;
  const giveUp = () => {
    socket.emit('connectionAttemptTimeout', address, port, family);
    isAbandoned = true;
    handle.close();
    goOn(connectError('ETIMEDOUT', address, port));
  };
  const timer = rest.length > 0 && require('../../loop/timers.js').setTimeout(giveUp, ms);
  handle.connect(address, port, (code) => {
    if (isAbandoned) return;
    if (timer) timer.close();
    if (!code) return becomeConnected(socket);
    const error = connectError(code, address, port);
    socket.emit('connectionAttemptFailed', address, port, family, error);
    goOn(error);
  });
}

/** Without repeats, and with the two families taking turns. */
function interleaved(/** @type {Address[]} */ found) {
  const distinct = [...new Map(found.map((one) => [one.address, one])).values()];
  const same = distinct.filter((one) => one.family === found[0].family);
  const other = distinct.filter((one) => !same.includes(one));
  return distinct.flatMap((_, at) => [same[at], other[at]]).filter(Boolean);
}

/** @typedef {(error: unknown, found: Address[]) => void} Answer */

/** @type {(name: string, options: any, all: boolean, done: Answer) => void} */
function lookUp(name, options, all, done) {
  const family = { IPv4: 4, IPv6: 6 }[String(options.family)] ?? options.family;
  if (options.lookup === undefined || options.lookup === null) {
    if (name !== 'localhost') host.unsupported(`a socket at ${name}, which is not loopback`);
    /** @param {Address[]} found */
    const answer = (found) => done(null, all ? found : [found[0]]);
    require('../lookup.js').lookUpLocalhost('dns.lookup', { family }, answer);
    return;
  }
  errors().validateFunction(options.lookup, 'options.lookup');
  const hints = family === 4 || family === 6 ? 0 : ADDRESSES_IN_USE;
  /** @type {(error: unknown, answer: any, itsFamily: number) => void} */
  const onAnswer = (error, answer, itsFamily) => {
    const found = all && !error ? answer : [{ address: answer, family: itsFamily }];
    if (!Array.isArray(found) || found.length === 0) host.unsupported('a lookup with no answer');
    done(error, found);
  };
  options.lookup(name, all ? { family, hints, all } : { family, hints }, onAnswer);
}

/** @type {(found: Address, options: any) => Error | undefined} */
function flawOf({ address, family }, { host: name, port }) {
  if (!isIP(address)) return coded('ERR_INVALID_IP_ADDRESS', String(address));
  if (family === isIP(address)) return undefined;
  if (family === 4 || family === 6) host.unsupported('a lookup that gives the wrong family');
  const error = coded('ERR_INVALID_ADDRESS_FAMILY', `${family} ${name}:${port}`);
  return Object.assign(error, { host: name, port });
}

/** @type {(socket: any, options: any) => void} */
function connectToPort(socket, options) {
  refuseOptions(options, ['hints']);
  const { localAddress, localPort } = options;
  const from = { localAddress, localPort };
  if (localAddress && !isIP(localAddress)) throw coded('ERR_INVALID_IP_ADDRESS', localAddress);
  if (localPort) errors().validateNumber(localPort, 'options.localPort');
  if (localPort && localPort !== (localPort & 0xffff)) host.unsupported('this localPort');
  const name = options.host || 'localhost';
  if (typeof name !== 'string' && host.node.major < 24) host.unsupported('this kind of host');
  if (typeof name !== 'string') errors().validateString(name, 'options.host');
  if (options.port !== undefined && !['number', 'string'].includes(typeof options.port)) {
    throw errors().ERR_INVALID_ARG_TYPE('options.port', ['number', 'string'], options.port);
  }
  const port = portOf(options.port ?? 0, 'Port');
  const selects = options.autoSelectFamily ?? defaults.selectsFamily;
  const ms = options.autoSelectFamilyAttemptTimeout ?? defaults.attemptMs;
  if (typeof selects !== 'boolean') errors().validateBoolean(selects, 'options.autoSelectFamily');
  if (ms !== defaults.attemptMs) {
    errors().validateInteger(ms, 'options.autoSelectFamilyAttemptTimeout', 1, 2 ** 31 - 1);
  }
  const literalFamily = isIP(name);
  if (literalFamily) {
    queueTick(() => socket.connecting && connectTo(socket, name, port, literalFamily, from));
    return;
  }
  const all = selects && !localAddress && ![4, 6, 'IPv4', 'IPv6'].includes(options.family);
  if (all && !host.node.sockets.selectsFamily) host.unsupported('autoSelectFamily before Node 20');
  lookUp(name, options, all, (error, found) => {
    for (const { address, family } of found) {
      if (socket.connecting || !all) socket.emit('lookup', error, address, family, name);
    }
    if (!socket.connecting) return;
    const addresses = interleaved(error ? [] : found.filter((one) => !flawOf(one, options)));
    if (addresses.length === 0) {
      queueTick(() => socket.destroy(error || flawOf(found[0], options)));
      return;
    }
    stateOf(socket).noteActivity();
    const [{ address, family }] = addresses;
    if (addresses.length === 1) return connectTo(socket, address, port, family, from);
    if (localPort) host.unsupported('localPort with a name that has several addresses');
    socket.autoSelectFamilyAttemptedAddresses = [];
    tryEach(socket, addresses, port, Math.max(ms, 10), []);
  });
}

/** @type {(socket: any, args: any[]) => void} */
function connect(socket, args) {
  const [options, callback] = optionsFrom(args);
  const [state, { path }] = [stateOf(socket), options];
  if (callback) socket.once('connect', callback);
  if (options.port === undefined && (path ?? null) === null) throw coded('ERR_MISSING_ARGS');
  if (state.handle) host.unsupported('connecting a socket that is open');
  delete socket.write;
  state.peer = undefined;
  state.adopt(Handle.open('net.connect', !path));
  state.noteActivity();
  socket.connecting = true;
  if (!path) return connectToPort(socket, options);
  if (typeof path !== 'string') errors().validateString(path, 'options.path');
  connectTo(socket, path);
}

module.exports = { connect, defaults, isPath, noteOptions, optionsFrom };
