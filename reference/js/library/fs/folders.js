// Making, listing, moving and removing the entries of folders.

const { call, countOf, isUtf8, refuseOptions } = require('../service.js');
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
  const { path } = error;
  const info = { code: 'EISDIR', message: 'is a directory', path, syscall: 'rm', errno: 21 };
  const message = `Path is a directory: rm returned EISDIR (is a directory) ${path}`;
  const refusal = require('../../values/errors.js').codedError(Error, 'ERR_FS_EISDIR', message);
  Object.defineProperty(refusal, 'name', { value: 'SystemError' });
  throw Object.assign(refusal, { info, errno: 21, syscall: 'rm', path });
}

/** @type {Record<string, Operation>} */
const operations = {
  unlink: (_, path) => onPath('fs.unlink', 'unlink', path),

  truncate: (form, path, length) =>
    onPath('fs.truncate', 'open', path, countOf(length ?? 0, 'a length'), form === 'promise'),

  rename: (_, from, to) =>
    onTwoPaths('fs.rename', 'rename', pathOf(from, 'oldPath'), pathOf(to, 'newPath')),

  copyFile(_, from, to, mode) {
    if (mode > 1) host.unsupported(`the copy mode ${mode}`);
    const isExclusive = (mode & 1) === 1;
    return onTwoPaths(
      'fs.copyFile',
      'copyfile',
      pathOf(from, 'src'),
      pathOf(to, 'dest'),
      isExclusive,
    );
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
    const mode = countOf(
      (typeof options === 'object' ? options?.mode : options) ?? 0o777,
      'a mode',
    );
    if (!options?.recursive) return onPath('fs.mkdir', 'mkdir', path, mode);
    const request = onPath('fs.mkdirs', 'mkdir', path, mode, !pathOf(path).startsWith('/'));
    if (host.node.major < 12) request.result = () => undefined;
    return request;
  },

  mkdtemp(form, prefix, options) {
    textOptionsOf(options);
    host.twin();
    const request = onPath('fs.mkdtemp', 'mkdtemp', pathOf(prefix, 'prefix'), form === 'sync');
    return { ...request, path: `${request.path}XXXXXX` };
  },

  rmdir(_, path, options) {
    refuseOptions(options, ['recursive']);
    return onPath('fs.rmdir', 'rmdir', path);
  },

  rm(_, path, options) {
    if (Object.values(options ?? {}).includes(undefined))
      host.unsupported('an option of rm that is undefined');
    const switches = [Boolean(options?.recursive), Boolean(options?.force)];
    return { ...onPath('fs.rm', 'lstat', path, ...switches), recover: explainRemoval };
  },

  realpathNative(_, path, options) {
    textOptionsOf(options);
    return onPath('fs.realpath', 'realpath', path);
  },

  realpath(form, path, options) {
    if (form === 'promise') return operations.realpathNative(form, path, options);
    textOptionsOf(options);
    const absolute = require('../path.js').resolve(pathOf(path));
    if (absolute === '/' && form === 'callback') host.unsupported('fs.realpath of the root');
    // Node starts again after each link, and how many jobs that takes is not modelled.
    const real = form === 'callback' && !host.setting.isReal && call('fs.realpath', absolute);
    if (typeof real === 'string' && real !== absolute) host.unsupported('fs.realpath of a link');
    return { ...onPath('fs.realpathByParts', 'lstat', absolute), afterTick: true };
  },
};

module.exports = { operations };
