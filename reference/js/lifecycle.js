// Uncaught exceptions, rejections and the end of the process.

const { rules } = host;

/** Until a program reads `process`, nobody listens, and that module need not be loaded. */
const state = {
  /** @type {any} */
  process: undefined,
  /** @type {number | undefined} */
  exitCode: undefined,
  isExiting: false,
  awaitsAtTopLevel: false,
  /** @type {Function | null} */
  capture: null,
};
host.onReset(() => {
  Object.assign(state, {
    exitCode: undefined,
    isExiting: false,
    awaitsAtTopLevel: false,
    capture: null,
  });
});

/** @type {(callback: () => void) => unknown} */
const setImmediate = (callback) =>
  Reflect.get(require('./timers.js'), Symbol.for('own')).setImmediate(callback);

/** @type {(event: string, ...args: unknown[]) => boolean} */
const emit = (event, ...args) => Boolean(state.process?.emit(event, ...args));

/** @param {() => string} report words of the runtime's own, which are never judged */
function tell(report) {
  if (host.setting.isReal) host.write(2, `${report()}\n`);
}

/** @type {(error: unknown, code: () => number) => never} */
function die(error, code) {
  host.dying();
  const status = code();
  tell(() => `Uncaught ${require('./inspect/index.js').inspect(error)}`);
  return end(status);
}

/** @param {number} code */
const end = (code) => host.exit(host.setting.platform === 'win32' ? code | 0 : code & 255);

/**
 * `createOnGlobalUncaughtException` in Node's `lib/internal/process/execution.js`.
 * @param {any} error
 */
function uncaught(error, origin = 'uncaughtException') {
  if (error?.message === 'out of memory' && error.name === 'InternalError') throw error;
  let isHandled = true;
  try {
    if (rules.nodeMajor >= 12) emit('uncaughtExceptionMonitor', error, origin);
    if (state.capture) state.capture(error);
    else isHandled = emit('uncaughtException', error, ...(rules.nodeMajor >= 12 ? [origin] : []));
  } catch (second) {
    die(second, () => 7);
  }
  if (!isHandled && rules.uncaughtExceptionIsFatal) die(error, exitAfterError);
  if (!host.has('survive-throw'))
    host.unsupported('going on after an uncaught exception on Node 10');
  // Node buys one more iteration for the ticks that the throw skipped.
  setImmediate(() => {});
}

function exitAfterError() {
  if (!state.isExiting) {
    state.isExiting = true;
    state.exitCode = 1;
    try {
      emit('exit', 1);
    } catch {
      // The first error is the one that Node reports.
    }
  }
  return state.exitCode ?? 1;
}

function rejectionMode() {
  const option = host.setting.options.findLast((text) =>
    text.startsWith('--unhandled-rejections='),
  );
  return option?.split('=')[1] ?? (rules.unhandledRejectionIsFatal ? 'throw' : 'warn-unless-heard');
}

/** @param {any} reason */
function raise(reason) {
  const isErrorLike = typeof reason === 'object' && reason !== null && 'stack' in reason;
  if (isErrorLike) return uncaught(reason, 'unhandledRejection');
  const message =
    'This error originated either by throwing inside of an async function without a catch block, ' +
    'or by rejecting a promise which was not handled with .catch(). The promise rejected with the ' +
    `reason "${typeof reason === 'object' && reason !== null ? '#<Object>' : String(reason)}".`;
  const error = Object.assign(new Error(message), { code: 'ERR_UNHANDLED_REJECTION' });
  Object.defineProperty(error, 'name', {
    value: 'UnhandledPromiseRejection',
    configurable: true,
    writable: true,
  });
  return uncaught(error, 'unhandledRejection');
}

/** @param {Promise<unknown>} promise */
function unhandled(promise) {
  const reason = /** @type {any} */ (host.promiseState(promise)[1]);
  if (reason?.message === 'out of memory' && reason.name === 'InternalError') throw reason;
  const mode = rejectionMode();
  if (mode === 'strict') raise(reason);
  const isHeard = emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (isHeard && mode !== 'warn')) return;
  if (mode === 'throw') return raise(reason);
  if (mode === 'warn-with-error-code') state.exitCode = 1;
  const text =
    reason instanceof Error
      ? String(reason.stack)
      : String(typeof reason === 'object' ? '#<Object>' : reason);
  require('./process.js').emitWarning(text, 'UnhandledPromiseRejectionWarning');
}

/** @param {Promise<unknown>} promise */
function handledLate(promise) {
  if (!rules.lateHandlerIsReported || emit('rejectionHandled', promise)) return;
  const message = 'Promise rejection was handled asynchronously';
  require('./process.js').emitWarning(message, 'PromiseRejectionHandledWarning');
}

function emitExit() {
  if (state.isExiting) return;
  state.isExiting = true;
  emit('exit', state.exitCode ?? 0);
}

/**
 * Node's own modules use `process.nextTick` too, so their ticks are dropped at the exit as well.
 * @param {() => unknown} tick
 */
function queueTick(tick) {
  if (!(state.isExiting && rules.exitDropsTicks)) host.nextTick(tick);
}

/** `process.exit()`, once the code is set. */
function exitNow() {
  state.awaitsAtTopLevel = false;
  const leave = () => {
    emitExit();
    end(state.exitCode ?? 0);
  };
  if (rules.explicitExitIsImmediate || state.isExiting) leave();
  else host.nextTick(leave);
}

const hooks = {
  uncaught: (/** @type {unknown} */ error) => uncaught(error),
  unhandled,
  handledLate,
  beforeExit: () => void emit('beforeExit', state.exitCode ?? 0),
  exit() {
    const fails = state.awaitsAtTopLevel && rules.unsettledAwaitFails && !state.exitCode;
    if (fails) host.dying();
    if (fails && rules.exitListenerSeesUnsettledAwait) state.exitCode = 13;
    else if (fails) state.process?.prependListener('exit', () => (state.exitCode ??= 13));
    emitExit();
    if (fails) state.exitCode ??= 13;
  },
  end: () => end(state.exitCode ?? 0),
};

module.exports = { exitNow, hooks, queueTick, state, tell, uncaught };
