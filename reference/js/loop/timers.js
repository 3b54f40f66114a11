// Timeouts, intervals and immediates. Their lists are the loop's; these objects are their handles.

const { warn } = require('./lifecycle.js');

const { callbacks } = host;
const MAX_DELAY = 2 ** 31 - 1;

/** @type {Map<string, Timeout>} */
const timersByNumber = new Map();
/** @type {Timeout | Immediate | undefined} */
let lastToRun;
let lastNumber = 1;
/** @type {Set<string>} */
const givenWarnings = new Set();
host.onReset(() => {
  givenWarnings.clear();
  timersByNumber.clear();
  lastToRun = undefined;
  lastNumber = 1;
});

/** @param {unknown} callback */
function checkCallback(callback) {
  if (typeof callback !== 'function')
    require('../values/errors.js').validateFunction(callback, 'callback');
}

/** @param {number} ms too large, negative, or not a number */
function warnOfDelay(ms) {
  let [type, fault] = ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer'];
  if (!(ms > MAX_DELAY)) {
    [type, fault] =
      ms < 0
        ? ['TimeoutNegativeWarning', 'is a negative number']
        : ['TimeoutNaNWarning', 'is not a number'];
    if (host.node.major < 23 || givenWarnings.has(type)) return;
    givenWarnings.add(type);
  }
  warn(`${ms} ${fault}.\nTimeout duration was set to 1.`, type);
}

/** @param {any} delay */
function wholeDelay(delay) {
  const ms = delay * 1;
  if (host.broken.delayIsIgnored) return 1;
  if (delay !== undefined && !(ms >= 0 && ms <= MAX_DELAY)) warnOfDelay(ms);
  if (!(ms >= 1 && ms <= MAX_DELAY)) return host.broken.leastDelayIsZero ? 0 : 1;
  if (!host.node.unrefKeepsTimerInList && ms % 1 !== 0)
    host.unsupported('a fractional delay on Node 10');
  return host.broken.delayIsRoundedUp ? Math.ceil(ms) : Math.trunc(ms);
}

/** @type {(timer: Timeout) => void} */
let clearTimer;

class Timeout {
  #id;
  #ms;
  #refed = true;
  #isListed = false;
  #hasRun = false;
  #wasEverUnrefed = false;
  /** @type {number | undefined} */
  #number;

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    checkCallback(callback);
    const ms = wholeDelay(delay);
    this._idleTimeout = ms;
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? ms : null;
    this._destroyed = false;
    this.#ms = ms;
    this.#id = host.newId(`${ms} ms ${repeats ? 'interval' : 'timer'}`, repeats);
    this.#start();
  }

  #start() {
    this.#isListed = true;
    this._destroyed = false;
    callbacks.set(this.#id, () => this.#fire());
    host.loop.startTimer(this.#id, this.#ms, this._repeat !== null, this.#refed);
  }

  #fire() {
    lastToRun = this;
    this.#isListed = false;
    this.#hasRun = true;
    const period = this._repeat;
    try {
      if (this._onTimeout) Reflect.apply(this._onTimeout, this, this._timerArgs);
    } finally {
      const isLost = this.#wasEverUnrefed && !host.node.unrefKeepsTimerInList;
      if (!this._destroyed) this.#followFields(period);
      if (this._repeat === null && (!this.#isListed || isLost)) this.#destroy();
    }
  }

  /**
   * Old code stops an interval, or changes its period, by writing to Node's own fields.
   * @param {number | null} period as it was before the callback
   */
  #followFields(period) {
    const isStopped = period !== null && (this._idleTimeout === -1 || !this._onTimeout);
    if (!isStopped && this._repeat === period && (period ?? this.#ms) === this.#ms) return;
    host.doubt('timer-fields', "a change to a timer's private fields");
    host.loop.clearTimer(this.#id);
    this.#destroy();
    if (isStopped || !this._repeat) return;
    this._idleTimeout = this.#ms = wholeDelay(this._repeat);
    this._repeat = this.#ms;
    this.#id = host.newId(`${this.#ms} ms interval`, true);
    this.#start();
  }

  #destroy() {
    this._destroyed = true;
    callbacks.delete(this.#id);
    if (this.#number !== undefined) timersByNumber.delete(String(this.#number));
  }

  static {
    clearTimer = (timer) => {
      const isSibling =
        lastToRun instanceof Timeout && lastToRun !== timer && lastToRun.#ms === timer.#ms;
      if (host.broken.clearMissesDueTimer && isSibling && timer._repeat === null) return;
      timer._onTimeout = null;
      // A timer that has fired keeps its delay, so `refresh()` still lists it, with nothing to call.
      if (timer._destroyed && host.node.unrefKeepsTimerInList) return;
      timer._idleTimeout = -1;
      timer.#destroy();
      host.loop.clearTimer(timer.#id);
    };
  }

  refresh() {
    if (!host.node.unrefKeepsTimerInList && this.#wasEverUnrefed && this._destroyed) {
      host.unsupported("refresh() of a finished, unref'd timer on Node 10");
    }
    const isSpent = this.#hasRun && !this.#isListed && this._repeat === null;
    if (this._idleTimeout >= 0 && (!host.broken.refreshSkipsSpentTimer || !isSpent)) this.#start();
    return this;
  }

  unref() {
    if (!(#id in this)) return this;
    if (!host.node.unrefKeepsTimerInList && !this.#wasEverUnrefed) {
      if (!this._onTimeout) return this;
      // Node 10 takes a timeout that has run once for finished, even if it was refreshed.
      if (this.#hasRun && this._repeat === null) {
        this._idleTimeout = -1;
        host.loop.clearTimer(this.#id);
        return this;
      }
    }
    this.#wasEverUnrefed = true;
    return this.#setRef(false);
  }

  ref() {
    return this.#setRef(true);
  }

  /** @param {boolean} refed */
  #setRef(refed) {
    if (this.#refed !== refed && !this._destroyed) host.loop.refTimer(this.#id, refed);
    this.#refed = refed;
    return this;
  }

  hasRef() {
    return this.#refed;
  }

  close() {
    clearTimeout(this);
    return this;
  }

  [Symbol.dispose]() {
    clearTimeout(this);
  }

  /** Node's number counts every async resource so far, so ours varies with the twin. */
  [Symbol.toPrimitive]() {
    if (!host.node.timersHaveNumbers) return '[object Object]';
    this.#number ??= ++lastNumber + 1000 * host.twin();
    if (!this._destroyed) timersByNumber.set(String(this.#number), this);
    return this.#number;
  }
}

/** @type {(immediate: Immediate) => void} */
let cancelImmediate;

class Immediate {
  #id = host.newId('immediate');
  #refed = true;
  #queuedBy = lastToRun;

  /**
   * @param {Function} callback
   * @param {unknown[]} args
   */
  constructor(callback, args) {
    this._destroyed = false;
    callbacks.set(this.#id, () => {
      lastToRun = this;
      this.#destroy();
      Reflect.apply(callback, this, args);
    });
    host.loop.setImmediate(this.#id);
  }

  #destroy() {
    this._destroyed = true;
    this.#refed = false;
    // Only a broken rule looks at it, and it would keep a whole chain of immediates in memory.
    if (!host.broken.clearMissesRunningBatch) this.#queuedBy = undefined;
    callbacks.delete(this.#id);
  }

  static {
    cancelImmediate = (immediate) => {
      const isSibling =
        lastToRun instanceof Immediate && lastToRun.#queuedBy === immediate.#queuedBy;
      if (host.broken.clearMissesRunningBatch && isSibling) return;
      immediate.#destroy();
      host.loop.clearImmediate(immediate.#id);
    };
  }

  /** @param {boolean} refed */
  #setRef(refed) {
    if (!this._destroyed) {
      this.#refed = refed;
      host.loop.refImmediate(this.#id, refed);
    }
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this.#refed;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

if (!host.has('has-ref')) {
  for (const type of [Timeout, Immediate]) Reflect.deleteProperty(type.prototype, 'hasRef');
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
const setTimeout = (callback, delay, ...args) => new Timeout(callback, delay, args, false);

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
const setInterval = (callback, delay, ...args) => new Timeout(callback, delay, args, true);

/** @type {(callback: Function, ...args: unknown[]) => Immediate} */
const setImmediate = (callback, ...args) => {
  checkCallback(callback);
  return new Immediate(callback, args);
};

for (const name of ['_idleNext', '_idlePrev', '_idleStart']) {
  Object.defineProperty(Timeout.prototype, name, {
    get: () => host.uses(`a timer's ${name}`),
    set() {
      host.uses(`a timer's ${name}`);
    },
  });
}

/** @param {unknown} timer */
function clearTimeout(timer) {
  const isNumber = typeof timer === 'number' || typeof timer === 'string';
  const found = isNumber ? timersByNumber.get(String(timer)) : timer;
  if (found instanceof Timeout && found._onTimeout) clearTimer(found);
}

/** @param {any} immediate */
function clearImmediate(immediate) {
  if (!immediate || immediate._destroyed) return;
  if (immediate instanceof Immediate) cancelImmediate(immediate);
  // Older Nodes would miscount their immediates from here on.
  else if (host.node.major < 24) host.unsupported('clearImmediate of something else');
}

module.exports = { clearImmediate, clearTimeout, setImmediate, setInterval, setTimeout };
