// The members of `fs` that are not one operation in one form.

const { callbackOf, promisifiesTo } = require('../service.js');
const { ACCESS_MODES, constants } = require('./constants.js');
const { access } = require('./files.js').operations;
const { callbackForm, perform } = require('./forms.js');

/** @typedef {import('../service.js').Callback} Callback */

/**
 * @param {unknown} path
 * @param {Callback} callback
 */
function exists(path, callback) {
  callbackOf(callback, 'cb');
  try {
    callbackForm('exists', access)(path, (/** @type {unknown} */ error) => callback(!error));
  } catch {
    callback(false);
  }
}

Object.defineProperty(exists, Symbol.for('nodejs.util.promisify.custom'), {
  value(/** @type {unknown} */ path) {
    const { NativePromise } = require('../../host/intrinsics.js');
    return new NativePromise((/** @type {Callback} */ resolve) => exists(path, resolve));
  },
});

let hasWarned = false;
host.onReset(() => (hasWarned = false));

/** @param {unknown} path */
function existsSync(path) {
  if (
    host.node.major >= 24 &&
    !hasWarned &&
    !require('../../host/signatures.js').fits([path], 'path')
  ) {
    hasWarned = true;
    const message = 'Passing invalid argument types to fs.existsSync is deprecated';
    require('../../loop/lifecycle.js').warn(message, 'DeprecationWarning', 'DEP0187');
  }
  try {
    perform(access('sync', path));
    return true;
  } catch {
    return false;
  }
}

/** @type {Record<string, () => unknown>} */
const MEMBERS = {
  exists: () => exists,
  existsSync: () => existsSync,
  constants: () => constants,
  promises: () => require('./promises.js'),
  Stats: () => require('./stats.js').Stats,
  Dirent: () => require('./stats.js').Dirent,
};
for (const [name, mode] of Object.entries(ACCESS_MODES)) MEMBERS[name] = () => mode;

/** @param {string} name */
function extra(name) {
  if (Object.hasOwn(MEMBERS, name)) return MEMBERS[name]();
  return require('../../host/unmodelled-members.js').standIn('fs', name);
}

/**
 * Gives a member the properties that Node's has.
 * @param {string} name
 * @param {Callback} member
 */
function decorated(name, member) {
  if (name === 'read') return promisifiesTo(member, ['bytesRead', 'buffer']);
  if (name === 'write') return promisifiesTo(member, ['bytesWritten', 'buffer']);
  const { realpathNative } = require('./folders.js').operations;
  /** @type {Callback} */
  const nativeSync = (...args) => perform(realpathNative('sync', ...args));
  const native = name === 'realpath' ? callbackForm('realpath.native', realpathNative) : nativeSync;
  return Object.assign(member, { native });
}

const names = () => [
  ...require('./operations.js')
    .names()
    .flatMap((/** @type {string} */ name) => [name, `${name}Sync`]),
  ...Object.keys(MEMBERS),
  ...require('../../host/unmodelled-members.js').namesIn('fs'),
];

module.exports = { decorated, extra, names };
