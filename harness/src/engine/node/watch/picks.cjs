// Numbers and names that the system picks: ports, process ids and temporary folders. A search says
// when the program learns one, and control runs then pick otherwise, to see whether that shows.
'use strict';

const { onceLoaded } = require('./loads.cjs');
const { byAnyone, watch, watched } = require('./notes.cjs');

/** Each control's numbers: where they start, how they go on, and what is left after dividing. */
const PATTERNS = [
  { from: 12000, step: 1, rest: 0 },
  { from: 64200, step: -1, rest: 59 },
  { from: 25200, step: 1, rest: 22 },
];
/** Whatever divides this divides the numbers of a pattern alike. */
const STRIDE = 60;

const { pid } = process;

/** @param {() => number} get */
function definePid(get) {
  Reflect.defineProperty(process, 'pid', { get, set() {} });
}

function watchPicks() {
  definePid(
    /** @type {() => number} */ (
      watched(
        () => pid,
        'picks',
        (caller) => !caller.startsWith('node:'),
      )
    ),
  );
  const fs = require('fs');
  for (const name of ['mkdtemp', 'mkdtempSync']) watch(fs, name, 'picks', byAnyone);
  onceLoaded('internal/fs/promises', () => watch(fs.promises, 'mkdtemp', 'picks', byAnyone));
  onceLoaded('dgram', () => watch(require('dgram').Socket.prototype, 'address', 'picks'));
  onceLoaded('net', () => {
    const { Server, Socket } = require('net');
    watch(Server.prototype, 'address', 'picks');
    // The port of a client is the kernel's to pick, as it connects.
    for (const name of ['address', 'localPort', 'remotePort']) {
      watch(Socket.prototype, name, 'uses client-port');
    }
  });
}

/** @param {number} control From 1. */
function pickOtherwise(control) {
  const { from, step, rest } = PATTERNS[(control - 1) % PATTERNS.length];
  // Below and above the ports that Linux hands out, and apart from those of other runs.
  let next = from + rest + step * STRIDE * (pid % 37);
  // Past any that Linux hands out, so that no stranger is signalled.
  const otherPid = 6_000_000 + STRIDE * (pid % 1000) + rest;
  definePid(() => otherPid);
  const { kill } = process;
  process.kill = (target, signal) => kill(target === otherPid ? pid : target, signal);
  const nextPort = () => (next += step * STRIDE);
  onceLoaded('dgram', () => {
    const prototype = /** @type {any} */ (require('dgram').Socket.prototype);
    const { bind } = prototype;
    /** @type {(this: any, ...parameters: any[]) => unknown} */
    prototype.bind = function (first, ...others) {
      if (first === 0 || first === undefined) return bind.call(this, nextPort(), ...others);
      if (first?.port === 0) return bind.call(this, { ...first, port: nextPort() }, ...others);
      if (typeof first === 'function') return bind.call(this, nextPort(), first);
      return bind.call(this, first, ...others);
    };
  });
  onceLoaded('net', () => {
    const prototype = /** @type {any} */ (require('net').Server.prototype);
    const listen = prototype._listen2;
    /** @type {(this: any, address: unknown, port: unknown, ...others: any[]) => void} */
    prototype._listen2 = function (address, port, ...others) {
      const isPicked = port === 0 && !this._handle && others[2] === undefined;
      return listen.call(this, address, isPicked ? nextPort() : port, ...others);
    };
  });
}

module.exports = { pickOtherwise, watchPicks };
