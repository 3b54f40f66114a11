// Uncaught exceptions, rejections, warnings and the end of the process.

const { inCheckPhase } = require('./handles.js');

/** Until a program reads `process`, nobody listens, and that module need not be loaded. */
const state = {
  /** @type {any} */
  process: undefined,
  /** @type {unknown} */
  ownNextTick: undefined,
  /** @type {number | undefined} */
  exitCode: undefined,
  isExiting: false,
  awaitsAtTopLevel: false,
  /** @type {Function | null} */
  capture: null,
  hasWarnedOfFuture: false,
};
host.onReset(() => {
  Object.assign(state, {
    exitCode: undefined,
    isExiting: false,
    awaitsAtTopLevel: false,
    capture: null,
    hasWarnedOfFuture: false,
  });
});

/** @type {WeakMap<object, unknown>} the reason that each error of Node's own making wraps */
const standsFor = new WeakMap();

/** @type {(event: string, ...args: unknown[]) => boolean} */
const emit = (event, ...args) => Boolean(state.process?.emit(event, ...args));

/** @param {() => string} report words of the runtime's own, which are never judged */
function tell(report) {
  if (host.setting.isReal) host.write(2, `${report()}\n`);
}

/** Node prints a warning through both of these, in words of its own. */
function expectPlainStderr() {
  if (host.setting.isGenerated || host.setting.options.includes('--no-warnings')) return;
  const print = Reflect.get(globalThis, 'console')?.error;
  if (host.patchedWrite?.[2] || !print?.fileName?.startsWith('node:')) {
    host.unsupported('a warning while console.error or process.stderr.write is replaced');
  }
}

/** @type {(warning: any, type?: any, code?: unknown) => void} */
function emitWarning(warning, type, code) {
  const options = typeof type === 'object' && type !== null ? type : { type, code };
  let error = warning;
  if (typeof warning === 'string') {
    error = new Error(warning);
    error.name = typeof options.type === 'string' ? options.type : 'Warning';
    if (typeof options.code === 'string') error.code = options.code;
  }
  if (error.name === 'DeprecationWarning') {
    if (state.process?.noDeprecation ?? host.setting.options.includes('--no-deprecation')) return;
    if (state.process?.throwDeprecation) host.unsupported('process.throwDeprecation');
  }
  queueTick(() => {
    expectPlainStderr();
    tell(() => `(node:${host.setting.pid}) ${error.name}: ${error.message}`);
    emit('warning', error);
  });
}

/**
 * Built-ins warn through `process`, where the program may have put a function of its own.
 * @type {typeof emitWarning}
 */
const warn = (...args) => (state.process ?? { emitWarning }).emitWarning(...args);

/** @returns {Record<string, string | undefined>} as the program has left it */
const environment = () => state.process?.env ?? host.setting.env;

/** @returns {string} */
const workingFolder = () => state.process?.cwd() ?? host.setting.cwd;

/**
 * Tells the judge what the runtime's own report will be about.
 * @param {any} error
 */
function startReport(error) {
  if (standsFor.has(error)) error = standsFor.get(error);
  if (Object(error) !== error) return host.dying('', String(error));
  const { name, message } = error;
  if (typeof name !== 'string' || typeof message !== 'string') return host.dying('', '', true);
  // Real Node may well have the function, and our own crash is no order of the program's.
  if (error instanceof TypeError && /^not a (function|constructor)$/.test(message)) {
    host.unsupported('a call of a function that the loop does not have');
  }
  return host.dying(name, message, !(error instanceof Error));
}

/** @type {(error: unknown, code: () => number) => never} */
function die(error, code) {
  startReport(error);
  const status = code();
  tell(() => `Uncaught ${require('../values/inspect/index.js').inspect(error)}`);
  return end(status);
}

/** Reads nothing of a proxy, whose traps the program would see. */
const isOutOfMemory = (/** @type {any} */ error) =>
  Error.isError(error) && error.message === 'out of memory' && error.name === 'InternalError';

/** @param {number} code */
const end = (code) => host.exit(host.node.system.platform === 'win32' ? code | 0 : code & 255);

/**
 * `createOnGlobalUncaughtException` in Node's `lib/internal/process/execution.js`.
 * @param {any} error
 */
function uncaught(error, origin = 'uncaughtException') {
  if (isOutOfMemory(error)) throw error;
  let isHandled = true;
  try {
    if (host.node.major >= 12) emit('uncaughtExceptionMonitor', error, origin);
    if (state.capture) state.capture(error);
    else isHandled = emit('uncaughtException', error, ...(host.node.major >= 12 ? [origin] : []));
  } catch (second) {
    die(second, () => 7);
  }
  if (!isHandled) {
    if (!host.broken.uncaughtExceptionIsSurvived) die(error, exitAfterError);
    startReport(error);
    state.exitCode = 1;
  }
  if (!host.has('survive-throw'))
    host.unsupported('going on after an uncaught exception on Node 10');
  // Node buys one more iteration for the ticks that the throw skipped.
  inCheckPhase('immediate', () => {});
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
  return (
    option?.split('=')[1] ?? (host.node.unhandledRejectionIsFatal ? 'throw' : 'warn-unless-heard')
  );
}

const ORIGIN =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

/** Node counts its own rejections too, so for a program that can see ours it varies with the twin. */
const rejectionId = () =>
  `(rejection id: ${state.process?.listenerCount('warning') ? 1 + host.twin() : 1})`;

/** @param {any} reason */
const isErrorLike = (reason) => typeof reason === 'object' && reason !== null && 'stack' in reason;

/** @param {unknown} reason */
const plainText = (reason) =>
  typeof reason === 'object' && reason !== null ? '#<Object>' : String(reason);

/** @param {any} reason */
function raise(reason) {
  if (isErrorLike(reason)) return uncaught(reason, 'unhandledRejection');
  if (Object(reason) === reason && state.process?.listenerCount('uncaughtException')) {
    host.uses('the error that wraps a rejected object');
  }
  const message = `${ORIGIN} The promise rejected with the reason "${plainText(reason)}".`;
  const error = Object.assign(new Error(message), { code: 'ERR_UNHANDLED_REJECTION' });
  Object.defineProperty(error, 'name', {
    value: 'UnhandledPromiseRejection',
    configurable: true,
    writable: true,
  });
  standsFor.set(error, reason);
  return uncaught(error, 'unhandledRejection');
}

/** @param {Promise<unknown>} promise */
function unhandled(promise) {
  const reason = /** @type {any} */ (host.promiseState(promise)[1]);
  if (isOutOfMemory(reason)) throw reason;
  const mode = rejectionMode();
  if (mode === 'strict') raise(reason);
  const isHeard = emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (isHeard && mode !== 'warn')) return;
  if (mode === 'throw') return raise(reason);
  warnOfRejection(reason);
  if (mode === 'warn-with-error-code') state.exitCode = 1;
  if (mode === 'warn-unless-heard' && !state.hasWarnedOfFuture) {
    state.hasWarnedOfFuture = true;
    const message =
      'Unhandled promise rejections are deprecated. In the future, promise rejections that are ' +
      'not handled will terminate the Node.js process with a non-zero exit code.';
    warn(message, 'DeprecationWarning', 'DEP0018');
  }
}

/**
 * Two warnings: the reason, and what to do about it.
 * @param {any} reason
 */
function warnOfRejection(reason) {
  const name = 'UnhandledPromiseRejectionWarning';
  const hasStack = reason instanceof Error || (host.node.major >= 18 && isErrorLike(reason));
  warn(hasStack ? String(reason.stack) : plainText(reason), name);
  const flag =
    'To terminate the node process on unhandled promise rejection, use the CLI flag ' +
    '`--unhandled-rejections=strict` (see ' +
    'https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). ';
  const rest = `${host.node.major >= 12 ? flag : ''}${rejectionId()}`;
  const advice = Object.assign(new Error(`Unhandled promise rejection. ${ORIGIN} ${rest}`), {
    name,
  });
  if (hasStack) advice.stack = reason.stack;
  warn(advice);
}

/** @param {Promise<unknown>} promise */
function handledLate(promise) {
  if (host.broken.lateHandlerIsSilent || emit('rejectionHandled', promise)) return;
  const message = `Promise rejection was handled asynchronously ${rejectionId()}`;
  warn(message, 'PromiseRejectionHandledWarning');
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
  expectPlainNextTick();
  queueOwnTick(tick);
}

/** @param {() => unknown} tick */
function queueOwnTick(tick) {
  if (!state.isExiting || host.broken.exitRunsTicks) host.nextTick(tick);
}

/** Node's modules would call the program's function, with callbacks and arguments of their own. */
function expectPlainNextTick() {
  if (state.process && state.process.nextTick !== state.ownNextTick) {
    host.unsupported('a built-in that queues a tick while process.nextTick is replaced');
  }
}

/** `process.exit()`, once the code is set. */
function exitNow() {
  state.awaitsAtTopLevel = false;
  const leave = () => {
    emitExit();
    end(state.exitCode ?? 0);
  };
  if (!host.broken.explicitExitWaitsForTicks || state.isExiting) leave();
  else host.nextTick(leave);
}

const hooks = {
  uncaught: (/** @type {unknown} */ error) => uncaught(error),
  unhandled,
  handledLate,
  beforeExit: () => void emit('beforeExit', state.exitCode ?? 0),
  exit() {
    const fails = state.awaitsAtTopLevel && !host.broken.unsettledAwaitPasses && !state.exitCode;
    if (fails) host.dying('', '');
    if (fails && host.node.exitListenerSeesUnsettledAwait) state.exitCode = 13;
    else if (fails) state.process?.prependListener('exit', () => (state.exitCode ??= 13));
    emitExit();
    if (fails) state.exitCode ??= 13;
  },
  end: () => end(state.exitCode ?? 0),
};

module.exports = {
  emitWarning,
  environment,
  exitNow,
  expectPlainNextTick,
  hooks,
  queueOwnTick,
  queueTick,
  state,
  uncaught,
  warn,
  workingFolder,
};
