// The open file of `fs/promises`.

const { NativePromise } = require('../../host/intrinsics.js');
const { unmodelled } = require('../../host/unmodelled.js');
const descriptors = require('./descriptors.js').operations;
const files = require('./files.js').operations;
const { promiseOf } = require('./forms.js');
const { expectArguments } = require('./signatures.js');

/** @typedef {import('./forms.js').Operation} Operation */

class FileHandle {
  #file;
  #underWay = 0;

  /** @param {number} file */
  constructor(file) {
    this.#file = file;
  }

  get fd() {
    host.twin();
    return this.#file;
  }

  /**
   * @param {string} name
   * @param {Operation} operation
   * @param {unknown[]} args
   * @param {string} [count] the field for the number of bytes, if the result is an object
   */
  #run(name, operation, args, count) {
    expectArguments(`FileHandle.${name}`, name, [0, ...args]);
    return promiseOf(`FileHandle.${name}`, () => {
      if (this.#file === -1) throw closedError(name);
      const request = operation('promise', this.#file, ...args);
      const { result = (/** @type {unknown} */ data) => data, subject } = request;
      this.#underWay++;
      request.result = (data) => {
        this.#underWay--;
        return count ? objectOf({ [count]: result(data), buffer: subject }) : result(data);
      };
      request.recover = (error) => {
        this.#underWay--;
        throw error;
      };
      return request;
    });
  }

  /** @param {unknown[]} args */
  read(...args) {
    return this.#run('read', descriptors.read, args, 'bytesRead');
  }
  /** @param {unknown[]} args */
  write(...args) {
    return this.#run('write', descriptors.write, args, 'bytesWritten');
  }
  /** @param {unknown[]} args */
  readFile(...args) {
    return this.#run('readFile', files.readFile, args);
  }
  /** @param {unknown[]} args */
  writeFile(...args) {
    return this.#run('writeFile', files.writeFile, args);
  }
  /** @param {unknown[]} args */
  appendFile(...args) {
    return this.#run('writeFile', files.appendFile, args);
  }
  /** @param {unknown[]} args */
  stat(...args) {
    return this.#run('fstat', descriptors.fstat, args);
  }
  /** @param {unknown[]} args */
  truncate(...args) {
    return this.#run('ftruncate', descriptors.ftruncate, args);
  }
  sync() {
    return this.#run('fsync', descriptors.fsync, []);
  }
  datasync() {
    return this.#run('fdatasync', descriptors.fdatasync, []);
  }

  close() {
    if (this.#underWay > 0) host.unsupported('closing a FileHandle that is in use');
    if (this.#file === -1) {
      const isHarmless = host.node.major >= 18;
      return isHarmless ? NativePromise.resolve() : host.unsupported('closing a FileHandle twice');
    }
    const request = descriptors.close('promise', this.#file);
    this.#file = -1;
    return promiseOf('FileHandle.close', () => request);
  }
}

unmodelled(FileHandle.prototype, 'FileHandle', [
  'addListener',
  'chmod',
  'chown',
  'createReadStream',
  'createWriteStream',
  'emit',
  'off',
  'on',
  'once',
  'readLines',
  'readableWebStream',
  'readv',
  'toJSON',
  'utimes',
  'writev',
]);

/** @param {string} syscall */
function closedError(syscall) {
  if (host.node.major < 18) host.unsupported('using a closed FileHandle');
  return Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
}

/** @param {object} fields */
function objectOf(fields) {
  return host.node.major >= 20 ? Object.setPrototypeOf(fields, null) : fields;
}

/** @param {unknown[]} args */
function open(...args) {
  expectArguments('fs.promises.open', 'open', args);
  return promiseOf('fs.promises.open', () => ({
    ...descriptors.open('promise', ...args),
    result: (/** @type {number} */ file) => new FileHandle(file),
  }));
}

module.exports = { open };
