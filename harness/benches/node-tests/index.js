// Stands in for the `common` of Node's tests, with only the APIs that the Rust loop models.
'use strict';

const assert = require('assert');
const { inspect } = require('util');

/** Tells `node-tests.sh` to leave the test out. */
const LEFT_OUT = 77;

const expectations = [];

function skip() {
  expectations.length = 0;
  process.exit(LEFT_OUT);
}

process.on('exit', (code) => {
  const unmet = expectations.filter(({ calls, least, most }) => calls < least || calls > most);
  if (code !== 0 || unmet.length === 0) return;
  for (const { calls, least, site } of unmet) {
    console.log(`Expected ${least} calls, and saw ${calls}: ${site.stack}`);
  }
  process.exit(1);
});

function counted(callback, count, isExact) {
  if (typeof callback === 'number') return counted(undefined, callback, isExact);
  const least = count ?? 1;
  const expectation = { calls: 0, least, most: isExact ? least : Infinity, site: new Error() };
  expectations.push(expectation);
  function wrapper(...args) {
    expectation.calls++;
    return callback?.apply(this, args);
  }
  return Object.defineProperties(wrapper, {
    name: { value: callback?.name ?? '' },
    length: { value: callback?.length ?? 0 },
  });
}

const mustCall = (callback, count) => counted(callback, count, true);

function mustSucceed(callback, count) {
  return mustCall(function (error, ...results) {
    assert.ifError(error);
    return callback?.apply(this, results);
  }, count);
}

function expectsError(expected, count) {
  return mustCall((error) => {
    assert.throws(() => {
      throw error;
    }, expected);
    return true;
  }, count);
}

/** Takes one name with its message and code, or with a list of those, or a table by name. */
function expectWarning(name, messages, code) {
  if (typeof name !== 'string') {
    for (const entry of Object.entries(name)) expectWarning(...entry);
    return;
  }
  let waiting = [[messages, code]];
  if (Array.isArray(messages)) waiting = Array.isArray(messages[0]) ? [...messages] : [messages];
  else if (typeof messages !== 'string') waiting = Object.entries(messages).map(([c, m]) => [m, c]);
  const hear = mustCall((warning) => {
    const [message, itsCode] = waiting.shift();
    assert[typeof message === 'string' ? 'strictEqual' : 'match'](warning.message, message);
    assert.strictEqual(warning.code, itsCode);
  }, waiting.length);
  process.on('warning', (warning) => warning.name === name && hear(warning));
}

/** How `ERR_INVALID_ARG_TYPE` ends. */
function invalidArgTypeHelper(value) {
  if (value === null || value === undefined) return ` Received ${value}`;
  if (typeof value === 'function') return ` Received function ${value.name}`;
  if (typeof value !== 'object') {
    const shown = inspect(value);
    return ` Received type ${typeof value} (${shown.length > 28 ? `${shown.slice(0, 25)}...` : shown})`;
  }
  const name = value.constructor?.name;
  return ` Received ${name ? `an instance of ${name}` : inspect(value, { depth: -1 })}`;
}

const OTHER_SYSTEMS = 'isAIX isASan isDebug isFreeBSD isIBMi isMacOS isSunOS isWindows';

const members = {
  ...Object.fromEntries(OTHER_SYSTEMS.split(' ').map((name) => [name, false])),
  PIPE: `${require('./tmpdir.js').path}/test.sock`,
  allowGlobals() {},
  expectWarning,
  expectsError,
  hasCrypto: true,
  hasIPv6: true,
  inFreeBSDJail: false,
  invalidArgTypeHelper,
  isLinux: true,
  localhostIPv4: '127.0.0.1',
  mustCall,
  mustCallAtLeast: (callback, count) => counted(callback, count, false),
  mustNotCall: (message) => () => assert.fail(message ?? 'this must not be called'),
  mustNotMutateObjectDeep: (value) => value,
  mustSucceed,
  platformTimeout: (ms) => ms,
  printSkipMessage() {},
  skip,
};

module.exports = new Proxy(members, { get: (_, name) => (name in members ? members[name] : skip()) });
