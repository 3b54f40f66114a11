// Reading, writing and looking at whole files.

const { countOf, inputOf, isUtf8, outputOf, refuseOptions, wrongType } = require('../service.js');
const { flagsOf, onPath, optionsOf } = require('./forms.js');

/** @typedef {import('./forms.js').Operation} Operation */

/** @param {number[]} fields */
const statsOf = (fields) => new (require('./stats.js').Stats)(fields);

/**
 * @param {'stat' | 'lstat'} syscall
 * @returns {Operation}
 */
const statting = (syscall) => (form, path, options) => {
  refuseOptions(options, ['bigint', 'signal']);
  const request = onPath(`fs.${syscall}`, syscall, path);
  request.result = statsOf;
  if (options?.throwIfNoEntry === false && host.node.major >= 18) {
    if (form !== 'sync') host.unsupported('the option "throwIfNoEntry"');
    request.recover = (error) => {
      if (error.code !== 'ENOENT') throw error;
    };
  }
  return request;
};

/**
 * @param {string} usualFlags
 * @returns {Operation}
 */
const writing = (usualFlags) => (form, file, data, given) => {
  const options = optionsOf(given);
  refuseOptions(options, ['signal', 'flush']);
  const isPromise = form === 'promise';
  if (isPromise && typeof data === 'object' && !ArrayBuffer.isView(data)) {
    host.unsupported('writing an iterable to a file');
  }
  const input = inputOf(data, 'data', options.encoding);
  if (typeof file === 'number')
    return require('./descriptors.js').operations.writeAll(form, file, input);
  const mode = countOf(options.mode ?? 0o666, 'a mode');
  const flags = flagsOf(options.flag, usualFlags);
  return onPath('fs.writeFile', 'open', file, input, isPromise, flags, mode);
};

/**
 * Node forgets why it could not look at a descriptor of the program's, and joins what it never read.
 * @param {any} error
 */
function loseFailure(error) {
  if (error.syscall === 'fstat') wrongType('list', 'Array', null);
  throw error;
}

/** @type {Record<string, Operation>} */
const operations = {
  stat: statting('stat'),
  lstat: statting('lstat'),
  writeFile: writing('w'),
  appendFile: writing('a'),

  access: (_, path, mode = 0) =>
    mode > 7
      ? host.unsupported(`the access mode ${mode}`)
      : onPath('fs.access', 'access', path, mode),

  readFile(form, file, given) {
    const options = optionsOf(given);
    refuseOptions(options, ['signal', 'buffer']);
    const asText = isUtf8(options.encoding);
    const how = [form === 'promise', asText];
    /** @type {import('./forms.js').Request} */
    const request =
      typeof file === 'number'
        ? { service: 'fs.readRest', syscall: 'read', args: [file, ...how], afterTick: true }
        : onPath('fs.readFile', 'open', file, flagsOf(options.flag, 'r'), ...how);
    if (typeof file === 'number' && form === 'callback') request.recover = loseFailure;
    if (!asText) request.result = (bytes) => outputOf(bytes, options.encoding);
    return request;
  },
};

module.exports = { operations };
