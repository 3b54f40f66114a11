// The parts of `events` that few programs reach.

const { signed } = require('../host/signatures.js');
const { queueTick, state, warn } = require('./lifecycle.js');
const { ERR_INVALID_ARG_TYPE, codedError, validateNumber } = require('../values/errors.js');

/** @type {WeakMap<object, number>} */
const limitsOfTargets = new WeakMap();

/**
 * @param {any} emitter
 * @param {string | symbol} type
 * @param {number} count
 * @param {number} most
 */
function warnOfLeak(emitter, type, count, most) {
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `[${emitter.constructor?.name}]. MaxListeners is ${most}. ` +
      'Use emitter.setMaxListeners() to increase limit',
  );
  Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count });
  warn(warning);
}

/** @param {unknown} value what was emitted as `error` with nobody listening */
function unhandledError(value) {
  if (value instanceof Error) return value;
  let shown;
  try {
    shown = require('../values/inspect/index.js').inspect(value);
  } catch {
    shown = String(value);
  }
  const error = codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`);
  return Object.assign(error, { context: value });
}

/**
 * The break of the rule that `emit` is synchronous. It spares `process`, which the loop needs.
 * @param {object} emitter
 * @param {Function[]} listeners
 * @param {unknown[]} args
 * @returns {boolean} whether the listeners were put off
 */
function emitLater(emitter, listeners, args) {
  if (emitter === state.process) return false;
  const settled = require('../host/intrinsics.js').NativePromise.resolve();
  settled.then(() => listeners.forEach((listener) => listener.apply(emitter, args)));
  return true;
}

/**
 * Turns the rejection of a listener's promise into an `error` event, a tick later.
 * @param {any} emitter
 * @param {symbol} captures the key of the emitter's flag
 * @param {any} result
 * @param {unknown[]} emitted the event's name and arguments
 */
function captureRejection(emitter, captures, result, emitted) {
  /** @param {unknown} error */
  function report(error) {
    const handler = emitter[Symbol.for('nodejs.rejection')];
    if (typeof handler === 'function') {
      handler.call(emitter, error, ...emitted);
      return;
    }
    // An `error` listener that rejects must not come back here.
    emitter[captures] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[captures] = true;
    }
  }
  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (/** @type {unknown} */ error) => {
      queueTick(() => report(error));
    });
  } catch (error) {
    emitter.emit('error', error);
  }
}

/**
 * @param {any} source
 * @param {string} type
 * @returns {unknown[]}
 */
function getEventListeners(source, type) {
  if (typeof source?.listeners === 'function') return source.listeners(type);
  const { EventTarget, listenersOf } = require('./event-target.js');
  if (source instanceof EventTarget) return listenersOf(source, type);
  throw ERR_INVALID_ARG_TYPE('emitter', ['EventEmitter', 'EventTarget'], source);
}

/** @type {(source: any, type: string) => number} */
const listenerCount = (source, type) => getEventListeners(source, type).length;

/**
 * @this {any} EventEmitter
 * @param {any} source
 */
function getMaxListeners(source) {
  const isUnlimited = host.node.major >= 22 && source[Symbol.toStringTag] === 'AbortSignal';
  if (isUnlimited && !limitsOfTargets.has(source)) return 0;
  return source.getMaxListeners?.() ?? limitsOfTargets.get(source) ?? this.defaultMaxListeners;
}

/**
 * @this {any} EventEmitter
 * @param {any[]} sources
 */
function setMaxListeners(most = this.defaultMaxListeners, ...sources) {
  validateNumber(most, 'setMaxListeners', 0);
  if (sources.length === 0) this.defaultMaxListeners = most;
  for (const source of sources) {
    if (source.setMaxListeners) source.setMaxListeners(most);
    else if (source.addEventListener) limitsOfTargets.set(source, most);
    else throw ERR_INVALID_ARG_TYPE('eventTargets', ['EventEmitter', 'EventTarget'], source);
  }
}

module.exports = signed(
  {
    captureRejection,
    emitLater,
    getEventListeners,
    getMaxListeners,
    listenerCount,
    setMaxListeners,
    unhandledError,
    warnOfLeak,
  },
  'events',
  {
    getEventListeners: 'emitter|target name',
    getMaxListeners: 'emitter|target',
    listenerCount: host.node.countsListenersOfTargets ? 'emitter|target name' : 'emitter name',
    setMaxListeners: 'number? $; number emitter|target',
  },
);
