// AbortController and AbortSignal.

const { unmodelled } = require('../host/unmodelled.js');
const { Event, EventTarget, abortSteps, defineHandler, fire } = require('./events.js');
const { runNow } = require('./script.js');
const { runAfterTimeout } = require('./timers.js');

/** @type {(signal: AbortSignal, reason: unknown) => Task} */
let abort;

const defaultReason = () => new DOMException('signal is aborted without reason', 'AbortError');

class AbortSignal extends EventTarget {
  /** @type {unknown} */
  #reason;

  constructor() {
    super();
    abortSteps.set(this, []);
  }

  static {
    abort = function* (signal, reason) {
      if (signal.aborted) return;
      signal.#reason = reason;
      for (const step of abortSteps.get(signal)?.splice(0) ?? []) step();
      yield* fire(signal, new Event('abort'));
    };
  }

  /** @param {unknown} [reason] */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal();
    signal.#reason = reason;
    return signal;
  }

  /** @param {number} ms */
  static timeout(ms) {
    if (!(ms >= 0 && ms <= Number.MAX_SAFE_INTEGER))
      throw new TypeError('The timeout is out of range.');
    const signal = new AbortSignal();
    const task = () => abort(signal, new DOMException('signal timed out', 'TimeoutError'));
    runAfterTimeout(Math.min(Math.trunc(ms), 2 ** 31 - 1), task);
    return signal;
  }

  get aborted() {
    return this.#reason !== undefined;
  }
  get reason() {
    return this.#reason;
  }
  throwIfAborted() {
    if (this.aborted) throw this.#reason;
  }

  get [Symbol.toStringTag]() {
    return 'AbortSignal';
  }
}
defineHandler(AbortSignal.prototype, 'abort');
unmodelled(AbortSignal, 'AbortSignal', ['any']);

class AbortController {
  #signal = new AbortSignal();

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = defaultReason()) {
    runNow(abort(this.#signal, reason));
  }

  get [Symbol.toStringTag]() {
    return 'AbortController';
  }
}

module.exports = { AbortController, AbortSignal };
