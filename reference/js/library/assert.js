// The assert module.

const { expect, signed } = require('../host/signatures.js');
const { unmodelled } = require('../host/unmodelled.js');

const errors = () => require('../values/errors.js');
const deep = () => require('../values/deep-equal.js');
/** @param {unknown} value */
const show = (value) => require('./assertion-error.js').show(value);

/**
 * @param {import('./assertion-error.js').Failure} failure
 * @param {string} [fallback] the message if the program gave none
 * @returns {never}
 */
function raise(failure, fallback) {
  if (failure.message instanceof Error) throw failure.message;
  const { AssertionError } = require('./assertion-error.js');
  const error = new AssertionError({ ...failure, message: failure.message ?? fallback });
  error.generatedMessage = !failure.message;
  throw error;
}

/** @typedef {(actual: any, expected: any, message?: unknown) => void} Assertion */

/** @type {(operator: string, holds: (actual: any, expected: any) => boolean) => Assertion} */
const comparison = (operator, holds) => (actual, expected, message) => {
  if (!holds(actual, expected)) raise({ actual, expected, message, operator });
};

/** @type {(operator: string, wanted: boolean, complaint: string) => Assertion} */
const matching = (operator, wanted, complaint) => (actual, expected, message) => {
  if (!(expected instanceof RegExp))
    throw errors().ERR_INVALID_ARG_TYPE('regexp', 'RegExp', expected);
  if (typeof actual === 'string' && expected.test(actual) === wanted) return;
  const fallback = `The input ${complaint} the regular expression ${expected}. Input:\n\n${show(actual)}\n`;
  raise({ actual, expected, message, operator }, fallback);
};

/** @type {(actual: unknown, message?: unknown) => void} */
function ok(actual, message) {
  if (actual) return;
  expect('assert.ok', [message], 'string|error?');
  const fallback = 'The expression evaluated to a falsy value:';
  raise({ actual, expected: true, message, operator: '==' }, fallback);
}

/**
 * @param {any} error
 * @param {any} expected a class, a pattern, a test, or an object of properties
 */
function isExpected(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    const isErrorClass = expected === Error || Object.prototype.isPrototypeOf.call(Error, expected);
    return !isErrorClass && expected.call({}, error) === true;
  }
  if (Object(error) !== error) return false;
  if (Object.keys(expected).length === 0 && !(expected instanceof Error))
    host.unsupported('an empty expectation');
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ['name', 'message'] : []),
  ];
  return keys.every((key) =>
    typeof error[key] === 'string' && expected[key] instanceof RegExp
      ? expected[key].test(error[key])
      : key in error && deep().isDeepEqual(error[key], expected[key], true),
  );
}

/** @typedef {[] | [unknown]} Caught nothing, or what was thrown */

/** @type {(run: Function) => Caught} */
function thrownBy(run) {
  errors().validateFunction(run, 'fn');
  try {
    run();
    return [];
  } catch (error) {
    return [error];
  }
}

/** @type {(source: any) => Promise<Caught>} */
async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (typeof promise?.then !== 'function') {
    host.unsupported('an assertion about a rejection, with no promise');
  }
  try {
    await promise;
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {any[]} args the expectation and the message, of which either may be left out */
const expectationOf = (args) => (typeof args[0] === 'string' ? [undefined, args[0]] : args);

/** The engine raises errors of these classes in other words than V8, and gives them no code. */
const mayBeEngines = (/** @type {any} */ error) =>
  [RangeError, ReferenceError, SyntaxError, TypeError].includes(error?.constructor) && !error.code;

/** @type {(operator: string, noun: string, caught: Caught, args: any[]) => void} */
function demand(operator, noun, caught, args) {
  const [expected, message] = expectationOf(args);
  const actual = /** @type {any} */ (caught[0]);
  if (caught.length > 0 && (!expected || isExpected(actual, expected))) return;
  // Versions differ in what they make of any other message.
  expect(`assert.${operator}`, [message], 'string?');
  if (caught.length === 0) {
    const details = `${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    raise({ expected, operator, message: `Missing expected ${noun}${details}` });
  }
  if (mayBeEngines(actual) && (expected instanceof RegExp || expected.message !== undefined)) {
    host.unsupported(`assert.${operator} that fails on the words of a ${actual.name}`);
  }
  const fallback = `The ${noun} does not match ${show(expected)}. Received ${show(actual)}`;
  raise({ actual, expected, operator, message }, fallback);
}

/** @type {(operator: string, noun: string, caught: Caught, args: any[]) => void} */
function forbid(operator, noun, caught, args) {
  if (caught.length === 0) return;
  const [expected, message] = expectationOf(args);
  const actual = /** @type {any} */ (caught[0]);
  if (expected && !isExpected(actual, expected)) throw actual;
  const text = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  raise({ actual, expected, operator, message: text });
}

/** @type {Record<string, (subject: any, ...args: any[]) => unknown>} */
const assertions = {
  ok,
  equal: comparison('==', (a, b) => deep().isLooselyEqual(a, b)),
  notEqual: comparison('!=', (a, b) => !deep().isLooselyEqual(a, b)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepEqual: comparison('deepEqual', (a, b) => deep().isDeepEqual(a, b, false)),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !deep().isDeepEqual(a, b, false)),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => deep().isDeepEqual(a, b, true)),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !deep().isDeepEqual(a, b, true)),
  match: matching('match', true, 'did not match'),
  doesNotMatch: matching('doesNotMatch', false, 'was expected to not match'),
  throws: (run, ...args) => demand('throws', 'exception', thrownBy(run), args),
  doesNotThrow: (run, ...args) => forbid('doesNotThrow', 'exception', thrownBy(run), args),
  rejects: async (source, ...args) =>
    demand('rejects', 'rejection', await rejectionOf(source), args),
  doesNotReject: async (source, ...args) =>
    forbid('doesNotReject', 'rejection', await rejectionOf(source), args),
  fail: (message) => raise({ message, operator: 'fail' }, 'Failed'),
  ifError(actual) {
    if (actual === null || actual === undefined) return;
    const message = `ifError got unwanted exception: ${actual.message ?? show(actual)}`;
    raise({ actual, expected: null, operator: 'ifError', message });
  },
};
unmodelled(assertions, 'assert', ['Assert', 'CallTracker', 'partialDeepStrictEqual']);

signed(assertions, 'assert', {
  'deepEqual deepStrictEqual equal notDeepEqual notDeepStrictEqual notEqual notStrictEqual strictEqual':
    'any any string|error? $',
  'doesNotMatch match': 'any regexp string|error? $',
  'doesNotReject doesNotThrow':
    'function|object function|regexp? string?; function|object string $',
  'rejects throws':
    'function|object function|regexp|error? string?; function|object text $; function|object object',
  fail: 'string|error? $',
});

/** @type {any} */
const strict = Object.assign(ok.bind(undefined), assertions, {
  equal: assertions.strictEqual,
  notEqual: assertions.notStrictEqual,
  deepEqual: assertions.deepStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
});
const assert = Object.assign(ok, assertions, { strict });
strict.strict = strict;
for (const variant of [assert, strict]) {
  Object.defineProperty(variant, 'AssertionError', {
    enumerable: true,
    get: () => require('./assertion-error.js').AssertionError,
  });
}

module.exports = assert;
