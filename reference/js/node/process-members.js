// The members of `process` that most programs never read.

const { expect } = require('../host/signatures.js');
const { queueTick } = require('../loop/lifecycle.js');
const { unmodelledFunction, unmodelledValues } = require('../host/unmodelled.js');

const { setting } = host;

/**
 * A standard stream on a regular file, where every write ends at once.
 * @param {1 | 2} fd
 */
function standardStream(fd) {
  const name = fd === 1 ? 'process.stdout' : 'process.stderr';
  /** Node calls a callback that several writes in a row were given from one tick. */
  /** @type {{ callback: Function | undefined, count: number } | undefined} */
  let waiting;
  host.onReset(() => (waiting = undefined));
  let followsConsole = host.consoleTickWaits(fd);
  if (followsConsole) waiting = { callback: host.consoleCallback, count: 1 };

  /** @param {Function | undefined} callback */
  function afterWrite(callback) {
    if (followsConsole && !host.consoleTickWaits(fd)) {
      followsConsole = false;
      waiting = undefined;
    }
    if (waiting && waiting.callback === callback) return void waiting.count++;
    const own = { callback, count: 1 };
    if (host.node.writesShareTicks) waiting = own;
    const run = () => {
      waiting = undefined;
      for (let i = 0; i < own.count; i++) callback?.(host.node.major >= 20 ? null : undefined);
    };
    if (host.broken.writeCallbackAtOnce) run();
    else queueTick(run);
  }

  host.afterWrite = { ...host.afterWrite, [fd]: afterWrite };

  /** @type {(chunk: any, encoding?: any, callback?: any) => boolean} */
  function write(chunk, encoding, callback) {
    expect(
      `${name}.write`,
      [chunk, encoding, callback],
      'wrong|number? function?; string|bytes function?; string|bytes encoding|null? function?',
    );
    if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
      throw require('../values/errors.js').ERR_INVALID_ARG_TYPE(
        'chunk',
        ['string', 'Buffer', 'Uint8Array'],
        chunk,
      );
    }
    const isPlain = typeof chunk === 'string' && typeof encoding !== 'string';
    const text = isPlain
      ? chunk
      : require('../library/buffer.js')
          .Buffer.from(chunk, typeof encoding === 'string' ? encoding : undefined)
          .toString();
    if (!isPlain && text.includes('\uFFFD')) host.uses('output that is not UTF-8');
    host.write(fd, text, host.holdsFormatted?.(text) === true);
    const done = typeof encoding === 'function' ? encoding : callback;
    if (typeof done === 'function') afterWrite(done);
    else if (host.node.bareWriteQueuesTick) afterWrite(undefined);
    return true;
  }

  const stream = Object.assign(new /** @type {any} */ (require('../loop/events.js'))(), {
    fd,
    writable: true,
  });
  Object.defineProperty(stream, 'write', {
    configurable: true,
    get: () => host.patchedWrite?.[fd] ?? write,
    set(replacement) {
      host.patchedWrite = {
        ...host.patchedWrite,
        [fd]: replacement === write ? undefined : replacement,
      };
    },
  });
  const rest =
    'closed cork destroy destroyed end errored pipe uncork writableCorked writableEnded ' +
    'writableFinished writableHighWaterMark writableLength writableNeedDrain _write';
  return unmodelledValues(stream, name, rest.split(' '));
}

/**
 * A version whose later parts vary with the twin, since a profile stands for a whole major version.
 * @param {number} major
 */
const versionOf = (major) => `${major}.${20 + host.twin()}.${host.twin()}`;

/** @param {number} figure */
const varying = (figure) => figure + 4096 * host.twin();

/** @param {string} what */
function machineText(what) {
  host.chance(what);
  return '/usr/bin/node';
}

/** @type {Record<string, () => unknown>} */
const MEMBERS = {
  abort: () => () => host.unsupported('process.abort'),
  arch: () => setting.arch,
  argv: () => ['/usr/bin/node', setting.entry, ...setting.args],
  argv0: () => machineText('process.argv0'),
  debugPort: () => 9229,
  env: () => require('./environment.js').environment(),
  execArgv: () => setting.options,
  execPath: () => machineText('process.execPath'),
  getBuiltinModule: () =>
    host.node.major >= 20 ? require('./builtins.js').loadBuiltIn : undefined,
  hrtime: () => require('../values/clock.js').hrtime,
  memoryUsage: () => () => {
    host.chance('process.memoryUsage()');
    const [rss, heapTotal, heapUsed] = [4e7, 6e6, 4e6].map((bytes) => bytes * (1 + host.twin()));
    return { rss, heapTotal, heapUsed, external: varying(1e6), arrayBuffers: varying(1e4) };
  },
  mainModule: () => require('./commonjs.js').mainModule(),
  pid: () => (setting.isReal ? setting.pid : varying(4242)),
  platform: () => host.node.system.platform,
  ppid: () => varying(4200),
  release: () => ({ name: 'node' }),
  sourceMapsEnabled: () => false,
  stderr: () => standardStream(2),
  stdout: () => standardStream(1),
  title: () => 'node',
  version: () => `v${versionOf(host.node.major)}`,
  versions: () => ({
    node: versionOf(host.node.major),
    uv: versionOf(1),
    v8: `${versionOf(11 + host.twin())}.${8 + host.twin()}-node.${host.twin()}`,
  }),
  _rawDebug:
    () =>
    (/** @type {unknown[]} */ ...args) => {
      const { text, loose } = require('../values/format.js').formatLine(args);
      host.write(2, `${text}\n`, loose);
    },
};

/** The members that hold data, which a program may list. */
const TABLES = ['allowedNodeEnvironmentFlags', 'config', 'features', 'moduleLoadList', 'report'];

/** @param {string} name */
function memberOf(name) {
  if (name in MEMBERS) return MEMBERS[name]();
  const standIn = unmodelledFunction(`process.${name}`);
  const ownKeys = () => host.unsupported(`process.${name}`);
  return TABLES.includes(name) ? new Proxy(standIn, { ownKeys }) : standIn;
}

module.exports = { memberOf };
