// The `net` module, over loopback TCP and Unix sockets.

const { Server } = require('./server.js');
const { Socket } = require('./socket.js');
const { defaults, optionsFrom } = require('./connect.js');
const { errors } = require('./failures.js');
const { isIP, isIPv4, isIPv6 } = require('../addresses.js');

/** @param {any[]} args */
function connect(...args) {
  const [options] = optionsFrom(args);
  const socket = Reflect.construct(Socket, [options]);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

const familySelection = {
  getDefaultAutoSelectFamily: () => defaults.selectsFamily,
  /** @param {boolean} isOn */
  setDefaultAutoSelectFamily(isOn) {
    errors().validateBoolean(isOn, 'value');
    defaults.selectsFamily = isOn;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptMs,
  /** @param {number} ms */
  setDefaultAutoSelectFamilyAttemptTimeout(ms) {
    errors().validateInteger(ms, 'value', 1, 2 ** 31 - 1);
    defaults.attemptMs = Math.max(ms, 10);
  },
};

module.exports = require('../../host/on-demand.js').withStandIns('net', {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer: (/** @type {unknown[]} */ ...args) => Reflect.construct(Server, args),
  isIP,
  isIPv4,
  isIPv6,
  ...(host.node.sockets.selectsFamily ? familySelection : {}),
});
