// The os module. Figures that differ between machines vary with the twin, so the judge masks them.

const { unmodelled, unmodelledValues } = require('../host/unmodelled.js');

const { arch } = host.setting;
const { platform } = host.node.system;
const isWindows = platform === 'win32';
const { environment } = require('../loop/lifecycle.js');

/** @param {number} figure */
const varying = (figure) => () => figure * (1 + host.twin());

const os = {
  EOL: isWindows ? '\r\n' : '\n',
  arch: () => arch,
  devNull: isWindows ? '\\\\.\\nul' : '/dev/null',
  endianness: () => 'LE',
  freemem: varying(2 ** 31),
  homedir: () =>
    environment()[isWindows ? 'USERPROFILE' : 'HOME'] ??
    host.unsupported('os.homedir without HOME'),
  loadavg: () => [0.5, 0.5, 0.5].map((load) => load + host.twin()),
  platform: () => platform,
  tmpdir() {
    const { TMPDIR, TMP, TEMP } = environment();
    return (TMPDIR || TMP || TEMP || '/tmp').replace(/(?<=.)\/$/, '');
  },
  totalmem: varying(2 ** 33),
  type: () => (isWindows ? 'Windows_NT' : platform[0].toUpperCase() + platform.slice(1)),
  uptime: varying(1000),
};

Object.defineProperty(os, 'EOL', { writable: false });

// No figure can stand in for these: they are text, or they decide how much work a program starts.
const UNMODELLED =
  'availableParallelism cpus getPriority hostname machine networkInterfaces release setPriority ' +
  'userInfo version';
unmodelled(os, 'os', UNMODELLED.split(' '));
unmodelledValues(os, 'os', ['constants']);

module.exports = os;
