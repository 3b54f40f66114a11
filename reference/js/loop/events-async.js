// events.once and events.on: events as a promise, and as an async iterator.

const { signed } = require('../host/signatures.js');
const errors = require('../values/errors.js');
const { NativePromise, deferred, expectPlainPromises } = require('../host/intrinsics.js');

/** @typedef {(...args: any[]) => void} Listener */

/** Listeners on emitters or event targets, to be removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #undo = [];

  /**
   * @param {any} source
   * @param {string | symbol} type
   * @param {Listener} listener
   */
  add(source, type, listener, once = false) {
    if (typeof source?.on === 'function') {
      source[once ? 'once' : 'on'](type, listener);
      this.#undo.push(() => source.removeListener(type, listener));
    } else if (typeof source?.addEventListener === 'function') {
      const { unstoppable } = require('./event-target.js');
      source.addEventListener(type, listener, { once, [unstoppable]: once });
      this.#undo.push(() => source.removeEventListener(type, listener));
    } else {
      throw errors.ERR_INVALID_ARG_TYPE('emitter', 'EventEmitter', source);
    }
  }

  /**
   * Listens for the two ways in which waiting for `type` can fail.
   * @param {any} source
   * @param {string | symbol} type
   * @param {any} signal
   * @param {(error: unknown) => void} fail
   */
  addFailures(source, type, signal, fail) {
    if (type !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail);
    if (signal) this.add(signal, 'abort', () => fail(abortErrorOf(signal)), true);
  }

  end() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

/** @param {any} signal */
const abortErrorOf = (signal) => new errors.AbortError(undefined, { cause: signal.reason });

/** @param {any} options */
function liveSignalOf(options) {
  errors.validateObject(options, 'options');
  const { signal } = options;
  errors.validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);
  return signal;
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @returns {Promise<unknown[]>}
 */
function nextEvent(source, type, signal = undefined) {
  expectPlainPromises();
  return new NativePromise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    /** @type {Listener} */
    const succeed = (...args) => {
      subscriptions.end();
      resolve(args);
    };
    subscriptions.add(source, type, succeed, true);
    subscriptions.addFailures(source, type, signal, (error) => {
      subscriptions.end();
      reject(error);
    });
  });
}

/** @type {(source: any, type: string | symbol, options?: object) => Promise<unknown[]>} */
const onceWithSignal = async (source, type, options = {}) =>
  nextEvent(source, type, liveSignalOf(options));

/**
 * It became an async function when it learned about signals, which costs one more microtask.
 * @type {typeof onceWithSignal}
 */
const once = host.node.onceIsAsync ? onceWithSignal : (source, type) => nextEvent(source, type);

/**
 * @param {any} source
 * @param {string | symbol} type
 * @param {{ signal?: any, close?: string[], highWaterMark?: number, lowWaterMark?: number }} options
 */
function on(source, type, options = {}) {
  const signal = liveSignalOf(options);
  const { close = [], highWaterMark = Infinity, lowWaterMark = 1 } = options;
  const subscriptions = new Subscriptions();
  /** @type {unknown[][]} */
  const unread = [];
  /** @type {PromiseWithResolvers<IteratorResult<unknown>>[]} */
  const readers = [];
  /** @type {unknown} */
  let unreadError;
  let ended = false;
  let paused = false;

  function end() {
    subscriptions.end();
    ended = true;
    const result = /** @type {const} */ ({ value: undefined, done: true });
    for (const reader of readers.splice(0)) reader.resolve(result);
    return NativePromise.resolve(result);
  }

  /** @param {unknown} error */
  function fail(error) {
    const reader = readers.shift();
    if (reader) reader.reject(error);
    else unreadError = error;
    end();
  }

  function next() {
    if (unread.length > 0) {
      const value = unread.shift();
      if (paused && unread.length < lowWaterMark) {
        paused = false;
        source.resume();
      }
      return NativePromise.resolve({ value, done: false });
    }
    if (unreadError) {
      const rejected = NativePromise.reject(unreadError);
      unreadError = undefined;
      return rejected;
    }
    if (ended) return end();
    const reader = deferred();
    readers.push(reader);
    return reader.promise;
  }

  subscriptions.add(source, type, (...value) => {
    const reader = readers.shift();
    if (reader) {
      reader.resolve({ value, done: false });
    } else if (unread.push(value) > highWaterMark && !paused) {
      paused = true;
      source.pause();
    }
  });
  subscriptions.addFailures(source, type, signal, fail);
  for (const closingType of close) subscriptions.add(source, closingType, end);

  return {
    next,
    return: end,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) {
        throw errors.ERR_INVALID_ARG_TYPE('EventEmitter.AsyncIterator', 'Error', error);
      }
      fail(error);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/**
 * @param {any} signal
 * @param {Listener} listener
 */
function addAbortListener(signal, listener) {
  errors.validateAbortSignal(signal ?? null, 'signal');
  errors.validateFunction(listener, 'listener');
  const subscriptions = new Subscriptions();
  if (signal.aborted) NativePromise.resolve().then(() => listener());
  else subscriptions.add(signal, 'abort', listener, true);
  return { [Symbol.dispose]: () => subscriptions.end() };
}

module.exports = signed({ addAbortListener, on, once }, 'events', {
  addAbortListener: 'target function',
  'on once': 'emitter|target name options?',
});
