// What `stat` and `readdir` tell of a file.

const TYPE_BITS = 0o170000;

/** @type {(entry: Typed) => number} */
let typeOf;

class Typed {
  #type;

  static {
    typeOf = (entry) => entry.#type;
  }

  /** @param {number} mode */
  constructor(mode) {
    this.#type = mode & TYPE_BITS;
  }

  isFile() {
    return typeOf(this) === 0o100000;
  }
  isDirectory() {
    return typeOf(this) === 0o040000;
  }
  isSymbolicLink() {
    return typeOf(this) === 0o120000;
  }
  isBlockDevice() {
    return typeOf(this) === 0o060000;
  }
  isCharacterDevice() {
    return typeOf(this) === 0o020000;
  }
  isFIFO() {
    return typeOf(this) === 0o010000;
  }
  isSocket() {
    return typeOf(this) === 0o140000;
  }

  /** @returns {never} */
  toJSON() {
    return host.unsupported(`printing a whole fs.${this.constructor.name}`);
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return this.toJSON();
  }
}

/**
 * A value that differs from one machine or run to the next. Only reading it asks for a twin.
 * @param {number} value
 */
function varying(value) {
  host.twin();
  return value;
}

class Stats extends Typed {
  #fields;

  /** @param {number[]} fields the mode, the size, the time of modification and the inode */
  constructor(fields) {
    super(fields[0]);
    this.mode = fields[0];
    this.#fields = fields;
  }

  get size() {
    return this.isDirectory() ? varying(this.#fields[1]) : this.#fields[1];
  }
  get mtimeMs() {
    return varying(this.#fields[2]);
  }
  get mtime() {
    return new Date(Math.round(this.mtimeMs));
  }
  get ino() {
    return varying(this.#fields[3]);
  }
}

const UNMODELLED =
  'atime atimeMs birthtime birthtimeMs blksize blocks ctime ctimeMs dev gid nlink rdev uid';

// One trap in place of thirteen getters, since most programs that call `stat` load this file.
Object.setPrototypeOf(
  Typed.prototype,
  new Proxy(
    {},
    {
      get(base, name, receiver) {
        const isField = typeof name === 'string' && UNMODELLED.split(' ').includes(name);
        if (isField && receiver instanceof Stats) host.unsupported(`fs.Stats.${name}`);
        return Reflect.get(base, name, receiver);
      },
    },
  ),
);

class Dirent extends Typed {
  /**
   * @param {string} name
   * @param {number} mode
   * @param {string} folder
   */
  constructor(name, mode, folder) {
    super(mode);
    this.name = name;
    if (host.node.major >= 20) this.parentPath = folder;
    if (host.node.major >= 20 && host.node.major < 24) this.path = folder;
  }
}

module.exports = { Dirent, Stats };
