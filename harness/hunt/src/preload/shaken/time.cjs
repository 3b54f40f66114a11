// Timers and readings of the clock make no system call of their own, so each is given one at which
// the thread can be paused. The date is moved here too.
'use strict';

const timerPromises = require('timers/promises');
const { point } = require('../channel.cjs');
const { around, before } = require('../intercept.cjs');

const LONGEST_DELAY = 2 ** 31 - 1;
const { Bun } = /** @type {any} */ (globalThis);
const { apply, construct } = Reflect;
const RealDate = Date;

/** @param {unknown} delay */
function atTimerCall(delay) {
  const ms = typeof delay === 'number' && delay > 0 && delay <= LONGEST_DELAY ? delay : 0;
  point('t', Math.ceil(ms));
}

const atTimer = () => point('p', 0);

/** @type {(receiver: unknown, parameters: any[]) => void} */
function followTimer(_, parameters) {
  const [callback, delay] = parameters;
  if (typeof callback !== 'function') return;
  atTimerCall(delay);
  parameters[0] = function (/** @type {unknown[]} */ ...given) {
    atTimer();
    return apply(callback, this, given);
  };
}

function listenToTimers() {
  for (const owner of [globalThis, require('timers')]) {
    for (const name of ['setTimeout', 'setInterval']) before(owner, name, followTimer);
  }
  for (const [owner, name] of [
    [timerPromises, 'setTimeout'],
    [timerPromises, 'setInterval'],
    [timerPromises.scheduler, 'wait'],
    [AbortSignal, 'timeout'],
  ]) {
    before(owner, String(name), (_, [delay]) => atTimerCall(delay));
  }
  around(Bun, 'sleep', (sleep, _, [delay]) => {
    atTimerCall(delay);
    const slept = sleep();
    slept.then(atTimer);
    return slept;
  });
}

function listenToClocks() {
  let shift = 0;
  const realNow = RealDate.now;
  function now() {
    if (point('d', 0) >= 0) shift = point('n', 0);
    return realNow() + shift;
  }
  RealDate.now = now;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, parameters, kind) =>
      construct(target, parameters.length > 0 ? parameters : [now()], kind),
  });
  const atReading = () => point('u', 0);
  before(performance, 'now', atReading);
  before(process.hrtime, 'bigint', atReading);
  before(process, 'hrtime', atReading);
  before(Bun, 'nanoseconds', atReading);
}

function listen() {
  listenToTimers();
  listenToClocks();
}

module.exports = { listen };
