// Making, listing, moving and removing the entries of folders.

const { countOf, isUtf8, refuseOptions } = require('../io/service.js');
const { onPath, optionsOf, pathOf } = require('./forms.js');

/** @typedef {import('./forms.js').Operation} Operation */

/** @param {unknown} given */
function textOptionsOf(given) {
  const options = optionsOf(given);
  if (options.encoding && !isUtf8(options.encoding)) host.unsupported('names in another encoding');
  return options;
}

/**
 * @param {string} service
 * @param {string} syscall
 * @param {string} path
 * @param {string} dest
 * @param {unknown[]} args
 */
function onTwoPaths(service, syscall, path, dest, ...args) {
  return { ...onPath(service, syscall, path, dest, ...args), dest };
}

/** @param {any} error */
function explainRemoval(error) {
  if (error.code !== 'EISDIR') throw error;
  const message = `Path is a directory: rm returned EISDIR (is a directory) ${error.path}`;
  const refusal = require('../errors.js').codedError(Error, 'ERR_FS_EISDIR', message);
  throw Object.assign(refusal, { name: 'SystemError', errno: 21, syscall: 'rm', path: error.path });
}

/** @type {Record<string, Operation>} */
module.exports = {
  unlink: (_, path) => onPath('fs.unlink', 'unlink', path),

  truncate: (_, path, length) => onPath('fs.truncate', 'open', path, countOf(length ?? 0, 'a length')),

  rename: (_, from, to) =>
    onTwoPaths('fs.rename', 'rename', pathOf(from, 'oldPath'), pathOf(to, 'newPath')),

  copyFile(_, from, to, mode) {
    const isExclusive = (mode & 1) === 1;
    return onTwoPaths('fs.copyFile', 'copyfile', pathOf(from, 'src'), pathOf(to, 'dest'), isExclusive);
  },

  readdir(_, path, given) {
    const options = textOptionsOf(given);
    refuseOptions(options, ['recursive']);
    const request = onPath('fs.readdir', 'scandir', path, Boolean(options.withFileTypes));
    if (options.withFileTypes) {
      const { Dirent } = require('./stats.js');
      /** @param {[string, number][]} entries */
      request.result = (entries) => entries.map((entry) => new Dirent(...entry, pathOf(path)));
    }
    return request;
  },

  mkdir(_, path, options) {
    const mode = countOf((typeof options === 'object' ? options?.mode : options) ?? 0o777, 'a mode');
    const request = onPath(options?.recursive ? 'fs.mkdirs' : 'fs.mkdir', 'mkdir', path, mode);
    if (host.rules.nodeMajor < 12) request.result = () => undefined;
    return request;
  },

  mkdtemp(_, prefix, options) {
    textOptionsOf(options);
    const request = onPath('fs.mkdtemp', 'mkdtemp', pathOf(prefix, 'prefix'));
    host.twin();
    return { ...request, path: `${request.path}XXXXXX` };
  },

  rmdir(_, path, options) {
    refuseOptions(options, ['recursive']);
    return onPath('fs.rmdir', 'rmdir', path);
  },

  rm(_, path, options) {
    const switches = [Boolean(options?.recursive), Boolean(options?.force)];
    return { ...onPath('fs.rm', 'lstat', path, ...switches), recover: explainRemoval };
  },

  realpathNative(_, path, options) {
    textOptionsOf(options);
    return onPath('fs.realpath', 'realpath', path);
  },

  realpath(form, path, options) {
    if (form === 'promise') return module.exports.realpathNative(form, path, options);
    textOptionsOf(options);
    const absolute = require('../path.js').resolve(pathOf(path));
    const request = onPath('fs.realpathByParts', 'lstat', absolute, form === 'sync');
    if (absolute === '/' && form === 'callback') host.unsupported('fs.realpath of the root');
    return { ...request, afterTick: true };
  },
};
