// AbortController and AbortSignal.

const { signed } = require('../host/signatures.js');
const { Event, EventTarget, defineEventHandler, trusted } = require('./event-target.js');

const errors = () => require('../values/errors.js');
const inspectCustom = Symbol.for('nodejs.util.inspect.custom');
const fromWithin = Symbol('fromWithin');

/**
 * @typedef {object} SignalState
 * @property {boolean} aborted
 * @property {unknown} reason
 * @property {Set<AbortSignal>} dependants the signals that `any` made of this one
 * @property {AbortSignal[]} [sources] what `any` made this one of
 */

/** @type {(signal: AbortSignal) => SignalState} */
let stateOf;

const defaultReason = () => new DOMException('This operation was aborted', 'AbortError');

/** @type {(signal: AbortSignal, reason: unknown) => void} */
function abort(signal, reason) {
  if (signal.aborted) return;
  if (stateOf(signal).dependants.size > 1) host.uses('one signal in several AbortSignal.any');
  const affected = [signal, ...stateOf(signal).dependants].filter((each) => !each.aborted);
  /** @param {AbortSignal} each */
  const mark = (each) => Object.assign(stateOf(each), { aborted: true, reason });
  const marksFirst = host.node.abortMarksDependentsFirst;
  if (marksFirst) affected.forEach(mark);
  for (const each of affected) {
    if (!marksFirst && each.aborted) continue;
    mark(each);
    each.dispatchEvent(new Event('abort', { [trusted]: true }));
  }
}

class AbortSignal extends EventTarget {
  /** @type {SignalState} */
  #state = { aborted: false, reason: undefined, dependants: new Set() };

  static {
    stateOf = (signal) => signal.#state;
  }

  /** @param {symbol} key */
  constructor(key) {
    if (key !== fromWithin) throw errors().ERR_ILLEGAL_CONSTRUCTOR();
    super();
  }

  get aborted() {
    return this.#state.aborted;
  }

  get reason() {
    return this.#state.reason;
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  /** @param {unknown} reason */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(fromWithin);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    const least = host.node.signalTimeoutTakesZero ? 0 : 1;
    errors().validateInteger(delay, 'delay', least, 2 ** 32 - 1);
    const signal = new AbortSignal(fromWithin);
    const expire = () =>
      abort(signal, new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    require('./timers.js').setTimeout(expire, delay).unref();
    return signal;
  }

  /** @param {Iterable<AbortSignal>} given */
  static any(given) {
    const signals = [...given];
    signals.forEach((each, i) => errors().validateAbortSignal(each ?? null, `signals[${i}]`));
    if (signals.some((each) => each.#state.sources)) host.uses('AbortSignal.any of its own result');
    const first = signals.find((each) => each.aborted);
    if (first) return AbortSignal.abort(first.reason);
    const signal = new AbortSignal(fromWithin);
    signal.#state.sources = signals.flatMap((each) => each.#state.sources ?? [each]);
    for (const source of signal.#state.sources) source.#state.dependants.add(signal);
    return signal;
  }

  get [Symbol.toStringTag]() {
    return 'AbortSignal';
  }

  [inspectCustom]() {
    return `AbortSignal { aborted: ${this.aborted} }`;
  }
}
defineEventHandler(AbortSignal.prototype, 'abort');

signed(AbortSignal, 'AbortSignal', { any: 'array' });

class AbortController {
  #signal = new AbortSignal(fromWithin);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} reason */
  abort(reason = defaultReason()) {
    abort(this.#signal, reason);
  }

  get [Symbol.toStringTag]() {
    return 'AbortController';
  }

  [inspectCustom]() {
    return `AbortController { signal: AbortSignal { aborted: ${this.#signal.aborted} } }`;
  }
}

module.exports = { AbortController, AbortSignal };
