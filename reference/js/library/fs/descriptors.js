// Operations on open files.

const service = require('../service.js');
const { flagsOf, onPath } = require('./forms.js');

const { bytesIn, countOf, inputOf, outputOf, refuseOptions, wrongType } = service;

/** @typedef {import('./forms.js').Operation} Operation */
/** @typedef {import('./forms.js').Request} Request */

/** @param {unknown} file */
const isOutput = (file) => file === 1 || file === 2;

/**
 * @param {string} syscall
 * @param {unknown} file
 * @param {unknown[]} args
 * @returns {Request}
 */
function onDescriptor(syscall, file, ...args) {
  if (typeof file !== 'number') wrongType('fd', 'number', file);
  return { service: `fs.${syscall}`, syscall, args: [countOf(file, 'a descriptor'), ...args] };
}

/**
 * A request to write to standard output or error, which happens as it completes.
 * @param {number} file
 * @param {string | Uint8Array} input
 * @returns {Request}
 */
function printing(file, input) {
  const text = typeof input === 'string' ? input : outputOf(input, 'utf8');
  if (text.includes('\uFFFD')) host.uses('output that is not UTF-8');
  return {
    service: 'output.write',
    syscall: 'write',
    args: [input],
    effect: () => host.write(file, text, false),
  };
}

/**
 * The part of a buffer, and the position in the file, that the arguments of a read or write name.
 * @param {ArrayBufferView} buffer
 * @param {any[]} args an offset, a length and a position, or an object of them
 * @returns {[Uint8Array, number]}
 */
function spanOf(buffer, args) {
  const [offset, length, position] =
    typeof args[0] === 'object' && args[0] !== null
      ? [args[0].offset, args[0].length, args[0].position]
      : args;
  const from = countOf(offset ?? 0, 'an offset');
  const to = from + countOf(length ?? buffer.byteLength - from, 'a length');
  if (to > buffer.byteLength) host.unsupported('a read or write past the end of its buffer');
  return [bytesIn(buffer).subarray(from, to), countOf(position ?? -1, 'a position', -1)];
}

/**
 * @param {string} syscall
 * @returns {Operation}
 */
const flushing = (syscall) => (_, file) => ({ ...onDescriptor('fsync', file), syscall });

/** @type {Record<string, Operation>} */
const operations = {
  close: (_, file) => onDescriptor('close', file),
  fsync: flushing('fsync'),
  fdatasync: flushing('fdatasync'),
  ftruncate: (_, file, length) => onDescriptor('ftruncate', file, countOf(length ?? 0, 'a length')),

  open(_, path, flags, mode) {
    const how = [flagsOf(flags, 'r'), countOf(mode ?? 0o666, 'a mode')];
    /** @param {number} file */
    const result = (file) => {
      host.twin();
      return file;
    };
    return { ...onPath('fs.open', 'open', path, ...how), result };
  },

  fstat(_, file, options) {
    refuseOptions(options, ['bigint']);
    const { Stats } = require('./stats.js');
    return { ...onDescriptor('fstat', file), result: (fields) => new Stats(fields) };
  },

  read(form, file, ...args) {
    if (form === 'sync' && !ArrayBuffer.isView(args[0]))
      host.unsupported('fs.readSync with no buffer');
    const given = ArrayBuffer.isView(args[0]) ? args.shift() : args[0]?.buffer;
    const buffer = given ?? outputOf(new Uint8Array(16384));
    const [span, position] = spanOf(buffer, args);
    return {
      ...onDescriptor('read', file, span.length, position),
      subject: buffer,
      fills: given !== undefined,
      isEmpty: span.length === 0,
      effect: (bytes) => span.set(bytes),
      result: (bytes) => bytes.length,
    };
  },

  write(form, file, data, ...args) {
    const [input, position] = ArrayBuffer.isView(data)
      ? spanOf(data, args)
      : [inputOf(data, 'buffer', args[1]), countOf(args[0] ?? -1, 'a position', -1)];
    if (isOutput(file) && position >= 0) host.unsupported('writing output at a position');
    const request = isOutput(file)
      ? printing(file, input)
      : onDescriptor('write', file, input, position);
    const isEmpty = form === 'promise' && ArrayBuffer.isView(data) && data.byteLength === 0;
    return { ...request, subject: data, isEmpty };
  },

  writeAll(form, file, input) {
    const request = isOutput(file)
      ? printing(file, input)
      : { ...onDescriptor('writeAll', file, input, form === 'promise'), syscall: 'write' };
    return {
      ...request,
      isEmpty: form === 'promise' && input.length === 0,
      result: () => undefined,
    };
  },
};

module.exports = { operations };
