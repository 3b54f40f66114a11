// The errors of sockets and of their streams.

const errors = () => require('../../values/errors.js');

/** @type {Record<string, [linux: number, darwin: number, win32: number, words: string]>} */
const SYSTEM = {
  EACCES: [13, 13, 4092, 'permission denied'],
  EADDRINUSE: [98, 48, 4091, 'address already in use'],
  EADDRNOTAVAIL: [99, 49, 4090, 'address not available'],
  EAGAIN: [11, 35, 4088, 'resource temporarily unavailable'],
  ECANCELED: [125, 89, 4081, 'operation canceled'],
  ECONNREFUSED: [111, 61, 4078, 'connection refused'],
  ECONNRESET: [104, 54, 4077, 'connection reset by peer'],
  EINVAL: [22, 22, 4071, 'invalid argument'],
  ENOENT: [2, 2, 4058, 'no such file or directory'],
  ENOTDIR: [20, 20, 4052, 'not a directory'],
  EPIPE: [32, 32, 4047, 'broken pipe'],
  ETIMEDOUT: [110, 60, 4039, 'connection timed out'],
};

const COLUMNS = /** @type {const} */ ({ linux: 0, darwin: 1, win32: 2 });

/** @param {string} code */
const rowOf = (code) => SYSTEM[code] ?? host.unsupported(`a socket that fails with ${code}`);

/** @param {string} code */
const errnoOf = (code) => -rowOf(code)[COLUMNS[host.node.system.platform]];

/** @type {(syscall: string, code: string, rest?: string) => Error} */
const systemError = (syscall, code, rest = '') =>
  Object.assign(new Error(`${syscall} ${code}${rest}`), { errno: errnoOf(code), code, syscall });

/** @type {(address: string, port?: number) => string} */
const placeOf = (address, port) => (port && port > 0 ? ` ${address}:${port}` : ` ${address}`);

/** @type {(error: Error, address: string, port?: number) => Error} */
const at = (error, address, port) => Object.assign(error, port ? { address, port } : { address });

/** @type {(code: string, address: string, port?: number) => Error} */
const connectError = (code, address, port) =>
  at(systemError('connect', code, placeOf(address, port)), address, port);

/** @type {(code: string, address: string, port: number) => Error} */
const bindError = (code, address, port) =>
  at(systemError('bind', code, placeOf(address, port)), address, port);

/** @type {(code: string, address: string, port: number) => Error} */
function listenError(code, address, port) {
  const error = new Error(`listen ${code}: ${rowOf(code)[3]}${placeOf(address, port)}`);
  return at(Object.assign(error, { code, errno: errnoOf(code), syscall: 'listen' }), address, port);
}

/** @type {Record<string, [ErrorConstructor, string]>} */
const CODED = {
  ERR_INVALID_ADDRESS_FAMILY: [RangeError, 'Invalid address family: %'],
  ERR_INVALID_IP_ADDRESS: [TypeError, 'Invalid IP address: %'],
  ERR_INVALID_HANDLE_TYPE: [TypeError, 'This handle type cannot be sent'],
  ERR_MISSING_ARGS: [TypeError, 'The "options" or "port" or "path" argument must be specified'],
  ERR_SERVER_ALREADY_LISTEN: [
    Error,
    'Listen method has been called more than once without closing.',
  ],
  ERR_SERVER_NOT_RUNNING: [Error, 'Server is not running.'],
  ERR_SOCKET_CLOSED: [Error, 'Socket is closed'],
  ERR_SOCKET_CLOSED_BEFORE_CONNECTION: [
    Error,
    'Socket closed before the connection was established',
  ],
  ERR_STREAM_ALREADY_FINISHED: [Error, 'Cannot call % after a stream was finished'],
  ERR_STREAM_DESTROYED: [Error, 'Cannot call % after a stream was destroyed'],
  ERR_STREAM_NULL_VALUES: [TypeError, 'May not write null values to stream'],
  ERR_STREAM_WRITE_AFTER_END: [Error, 'write after end'],
  ERR_UNKNOWN_ENCODING: [TypeError, 'Unknown encoding: %'],
};

/** @type {(code: string, subject?: string) => Error} */
function coded(code, subject = '') {
  const [Base, message] = CODED[code];
  return errors().codedError(Base, code, message.replace('%', subject));
}

/** @type {(port: any, name: string) => number} */
function portOf(port, name) {
  const isBlank = typeof port === 'string' && port.trim() === '';
  if (!isBlank && Number.isInteger(+port) && port >= 0 && port <= 0xffff) return +port;
  const shown = require('../../values/inspect/index.js').inspect(port);
  const message = `${name} should be >= 0 and < 65536. Received type ${typeof port} (${shown}).`;
  throw errors().codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

module.exports = { bindError, coded, connectError, errors, listenError, portOf, systemError };
