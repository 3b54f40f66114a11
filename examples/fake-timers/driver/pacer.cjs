// Decides when a library fires, and never what. Each fake timer books a turn of the real loop, at
// the point where Node would run it. In that turn the library fires whichever timer it thinks is
// next. So a library that agrees with Node prints Node's order, amid real I/O too.
'use strict';

const { AsyncResource } = require('node:async_hooks');
const real = require('./real.cjs');

/** After this much fake time, a wait is skipped if nothing real is under way. */
const PACED_MS = 2000;
/** A program that reads the clock or turns the loop this often has spent a millisecond. */
const STEPS_PER_MS = 100;
/** More timers than this in one turn, or more runs of one, mean that the library will not return. */
const MOST_IN_A_TURN = 100_000;
const SPARE_RUNS = 5;

/**
 * A fake timer or immediate.
 * @typedef {object} Timer
 * @property {number | undefined} delay An immediate has none.
 * @property {boolean} hasRef
 * @property {number} due On the library's clock.
 *
 * A real timer or immediate, booked for a fake one.
 * @typedef {{ owner: Timer, handle: NodeJS.Timeout | NodeJS.Immediate, cancel(): void }} Turn
 */

class Pacer {
  /** @type {Map<Timer, Turn>} */
  #turns = new Map();
  /** @type {Timer | undefined} The timer whose turn it is, until it fires. */
  #expected;
  /** @type {WeakSet<Timer>} */
  #putOff = new WeakSet();
  #steps = 0;
  /** @type {Map<Timer, number>} For those that have fired in this turn. */
  #runsLeft = new Map();
  /** A turn must not lend its AsyncLocalStorage context to a library that would lose it. */
  #scope = new AsyncResource('fake-timers');
  #library;
  #start;
  #reached;

  /** @param {import('./run.cjs').Library} library */
  constructor(library) {
    this.#library = library;
    this.#start = this.#reached = library.now();
    const emit = process.emit.bind(process);
    Reflect.set(process, 'emit', (/** @type {any} */ event, /** @type {any[]} */ ...args) =>
      event === 'beforeExit' && this.#skipWait() ? false : emit(event, ...args),
    );
  }

  /** @param {Timer} timer It was set, or set again. */
  start(timer) {
    timer.due = this.#library.now() + (timer.delay ?? 0);
    this.#book(timer, timer.delay);
  }

  /** @param {Timer} timer */
  stop(timer) {
    this.#turns.get(timer)?.cancel();
    this.#turns.delete(timer);
  }

  /** @param {Timer} timer @param {boolean} hasRef */
  setRef(timer, hasRef) {
    timer.hasRef = hasRef;
    const holdsLoop = hasRef && (timer.delay === undefined || timer.due - this.#start <= PACED_MS);
    this.#turns.get(timer)?.handle[holdsLoop ? 'ref' : 'unref']();
  }

  /** @param {Timer} timer The library is about to run its callback. */
  fires(timer) {
    // An interval may make up for the beats that it missed.
    const missed = Math.max(0, this.#reached - timer.due) / (timer.delay ?? Infinity);
    const runsLeft = this.#runsLeft.get(timer) ?? Math.ceil(missed) + SPARE_RUNS;
    this.#runsLeft.set(timer, runsLeft - 1);
    if (runsLeft === 0 || this.#runsLeft.size > MOST_IN_A_TURN) this.giveUp();
    // A library may put its clock back to when an overdue timer was due.
    if (this.#library.now() < this.#reached) this.#library.setNow(this.#reached);
    const [expected, turn] = [this.#expected, this.#turns.get(timer)];
    this.#expected = undefined;
    this.#turns.delete(timer);
    if (turn && expected && expected !== timer) this.#assign(turn, expected);
    else turn?.cancel();
  }

  /** Counts a little work, so that a busy-wait or an endless chain of immediates sees time pass. */
  step() {
    if (++this.#steps < STEPS_PER_MS) return;
    this.#steps = 0;
    for (const end = real.now() + 1; real.now() < end;);
    this.pass(1);
  }

  /** @param {number} ms For which the program blocked. */
  pass(ms) {
    this.#reached = Math.max(this.#reached, this.#library.now()) + ms;
    this.#library.setNow(this.#reached);
  }

  /** Ends a run that would only end at the time-out. */
  giveUp() {
    console.log('(the library fires for ever)');
    process.exit(1);
  }

  /** @param {Timer} owner @param {number | undefined} delay */
  #book(owner, delay) {
    this.stop(owner);
    const come = () => this.#take(turn);
    const timeout = delay === undefined ? undefined : real.setTimeout(come, delay);
    const immediate = timeout ? undefined : real.setImmediate(come);
    /** @type {Turn} */
    const turn = {
      owner,
      handle: timeout ?? /** @type {NodeJS.Immediate} */ (immediate),
      cancel: () => (timeout ? real.clearTimeout(timeout) : real.clearImmediate(immediate)),
    };
    this.#assign(turn, owner);
  }

  /** @param {Turn} turn @param {Timer} owner */
  #assign(turn, owner) {
    turn.owner = owner;
    this.#turns.set(owner, turn);
    this.setRef(owner, owner.hasRef);
  }

  /** @param {Turn} turn */
  #take({ owner }) {
    const expected = owner.delay === undefined ? owner : this.#putEarliestFirst(owner);
    const wait = Math.max(0, expected.due - this.#library.now());
    if (wait > 0 && this.#mayBeStall(expected)) return this.#book(expected, wait);
    this.#turns.delete(expected);
    this.#expected = expected;
    this.#runsLeft.clear();
    if (wait > 0) this.#steps = 0;
    else this.step();
    this.#scope.runInAsyncScope(() => this.#library.fire(wait));
  }

  /**
   * A busy machine must not let a timer pass an immediate, or the end of the program.
   * @param {Timer} timer Its turn has come, but not its time.
   */
  #mayBeStall(timer) {
    const waiting = this.#waiting();
    if (waiting.some(({ delay }) => delay === undefined)) return true;
    // If the loop lives to see a second turn, something real holds it.
    const isFirstTurn = !this.#putOff.delete(timer);
    if (!isFirstTurn || waiting.some(({ hasRef }) => hasRef)) return false;
    this.#putOff.add(timer);
    return true;
  }

  /**
   * Real timers pass each other after a stall, and fake ones must not.
   * @param {Timer} owner
   */
  #putEarliestFirst(owner) {
    const timers = this.#waiting().filter((timer) => timer.delay !== undefined);
    const earliest = timers.reduce((a, b) => (b.due < a.due ? b : a), owner);
    const later = this.#turns.get(earliest);
    if (later && earliest !== owner) {
      this.#turns.delete(earliest);
      this.#assign(later, owner);
    }
    return earliest;
  }

  /** Whether the real loop ran dry only because a long wait does not hold it. */
  #skipWait() {
    const timer = this.#waiting().find(({ hasRef }) => hasRef);
    if (!timer) return false;
    this.#book(timer, undefined);
    this.#turns.get(timer)?.handle.ref();
    return true;
  }

  #waiting() {
    return [...this.#turns.keys()];
  }
}

module.exports = { Pacer };
