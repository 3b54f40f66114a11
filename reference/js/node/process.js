// The `process` object.

const EventEmitter = require('../loop/events.js');
const { emitWarning, exitNow, queueOwnTick, state } = require('../loop/lifecycle.js');

const Process = Object.defineProperty(function () {}, 'name', { value: 'process' });
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
Object.defineProperty(Process.prototype, host.emitterKind, { value: 'process' });

/** @type {any} */
const process = Reflect.construct(EventEmitter, [], Process);
state.process = process;
host.onReset(() => {
  process._events = Object.create(null);
  process._eventsCount = 0;
});

/** @type {(callback: Function, ...args: unknown[]) => void} */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function')
    require('../values/errors.js').validateFunction(callback, 'callback');
  queueOwnTick(args.length === 0 ? /** @type {any} */ (callback) : () => callback(...args));
}

/** @param {unknown} code */
function setExitCode(code) {
  const isUnset = code === undefined || code === null;
  if (!isUnset && !Number.isSafeInteger(code) && !(typeof code === 'string' && /^\d+$/.test(code)))
    host.unsupported('an exit code that is not an integer');
  state.exitCode = isUnset ? undefined : Number(code);
}

Object.assign(process, {
  nextTick,
  emitWarning,
  /** @param {unknown} [code] */
  exit(code) {
    if (code !== undefined) setExitCode(code);
    exitNow();
  },
  cwd: () => host.setting.cwd,
  uptime: () => host.clock('process.uptime()') / 1000,
  setUncaughtExceptionCaptureCallback: (/** @type {Function | null} */ capture) =>
    void (state.capture = capture),
  hasUncaughtExceptionCaptureCallback: () => state.capture !== null,
});

if (!host.setting.isGenerated) {
  require('../host/signatures.js').signed(process, 'process', {
    emitWarning: 'string string? string? $; string options $; error $',
    setUncaughtExceptionCaptureCallback: 'function|null',
  });
}
state.ownNextTick = nextTick;

for (const name of ['addListener', 'on', 'prependListener']) {
  const add = process[name];
  /** @type {(this: unknown, type: unknown, listener: unknown) => unknown} */
  const value = function (type, listener) {
    if (type === 'multipleResolves') host.unsupported("the event 'multipleResolves'");
    return add.call(this, type, listener);
  };
  Object.defineProperty(process, name, { value, configurable: true, writable: true });
}

Object.defineProperties(process, {
  exitCode: { enumerable: true, get: () => state.exitCode, set: setExitCode },
  _exiting: { get: () => state.isExiting },
  [Symbol.toStringTag]: { value: 'process' },
});

const RARE =
  'abort allowedNodeEnvironmentFlags arch argv argv0 binding chdir config cpuUsage dlopen env ' +
  'execArgv execPath features getActiveResourcesInfo getBuiltinModule getgid getuid hrtime kill ' +
  'memoryUsage pid platform ppid release report resourceUsage stderr stdin stdout title umask ' +
  'version versions _getActiveHandles _getActiveRequests _rawDebug _tickCallback ' +
  'availableMemory constrainedMemory debugPort finalization getegid geteuid getgroups mainModule ' +
  'moduleLoadList sourceMapsEnabled initgroups reallyExit setegid seteuid setgid setgroups setuid ' +
  'addUncaughtExceptionCaptureCallback execve loadEnvFile ref setSourceMapsEnabled ' +
  'threadCpuUsage unref';

for (const name of RARE.split(' ')) {
  /** @param {unknown} value */
  const set = (value) => {
    Object.defineProperty(process, name, {
      value,
      configurable: true,
      enumerable: true,
      writable: true,
    });
    return value;
  };
  const load = () => require('./process-members.js').memberOf(name);
  // A realm that is used again must give each program its own path.
  const get = name === 'argv' && host.setting.isGenerated ? load : () => set(load());
  Object.defineProperty(process, name, { configurable: true, get, set });
}

module.exports = process;
