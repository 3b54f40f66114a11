// The error of a failed assertion. Its message has Node's first line, but no diff.

const { signed } = require('../host/signatures.js');
const { remembered } = require('../host/wording.js');
const { stackFrames } = require('../values/errors.js');

/** @param {unknown} value */
const show = (value) =>
  require('../values/inspect/index.js').inspect(value, { depth: 1000, breakLength: Infinity });

/** @type {Record<string, (actual: string, expected: string) => string>} */
const MESSAGES = {
  strictEqual: (a, b) => `Expected values to be strictly equal:\n\n${a} !== ${b}\n`,
  deepStrictEqual: (a, b) => `Expected values to be strictly deep-equal:\n\n${a} !== ${b}\n`,
  deepEqual: (a, b) =>
    `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`,
  notStrictEqual: (a) => `Expected "actual" to be strictly unequal to: ${a}`,
  notDeepStrictEqual: (a) => `Expected "actual" not to be strictly deep-equal to:\n\n${a}\n`,
  notDeepEqual: (a) => `Expected "actual" not to be loosely deep-equal to:\n\n${a}`,
};

/**
 * @typedef {object} Failure
 * @property {unknown} [message]
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {string} [operator]
 */

/** @param {Failure} failure */
function describe({ actual, expected, operator = '' }) {
  const [a, b] = [show(actual), show(expected)];
  return MESSAGES[operator]?.(a, b) ?? `${a} ${operator} ${b}`;
}

class AssertionError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(String(failure.message ?? remembered(describe(failure))));
    if (failure.operator === '==') host.uses('a failed assert.ok or assert.equal');
    this.generatedMessage = !failure.message;
    this.code = 'ERR_ASSERTION';
    this.actual = failure.actual;
    this.expected = failure.expected;
    this.operator = failure.operator;
    const stack = [this.toString(), ...stackFrames(this)].join('\n');
    Object.defineProperty(this, 'stack', { value: stack, configurable: true, writable: true });
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}
AssertionError.prototype.name = 'AssertionError';

module.exports = signed({ AssertionError, show }, 'assert', { AssertionError: 'options' });
