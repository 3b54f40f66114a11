// Which file describes each operation, so that a program loads only those that it uses.

/** @type {Record<string, string>} */
const HOMES = {
  __proto__: /** @type {any} */ (null),
  access: './files.js',
  appendFile: './files.js',
  lstat: './files.js',
  readFile: './files.js',
  stat: './files.js',
  writeFile: './files.js',
  copyFile: './folders.js',
  mkdir: './folders.js',
  mkdtemp: './folders.js',
  readdir: './folders.js',
  realpath: './folders.js',
  rename: './folders.js',
  rm: './folders.js',
  rmdir: './folders.js',
  truncate: './folders.js',
  unlink: './folders.js',
  close: './descriptors.js',
  fdatasync: './descriptors.js',
  fstat: './descriptors.js',
  fsync: './descriptors.js',
  ftruncate: './descriptors.js',
  open: './descriptors.js',
  read: './descriptors.js',
  write: './descriptors.js',
};

/**
 * @param {string} name
 * @returns {import('./forms.js').Operation | undefined}
 */
function operationNamed(name) {
  if (name === 'rm' && host.node.major < 18) return undefined;
  return HOMES[name] && require(HOMES[name]).operations[name];
}

/** @param {string} name */
const takesDescriptor = (name) => HOMES[name] === './descriptors.js' && name !== 'open';

module.exports = { names: () => Object.keys(HOMES), operationNamed, takesDescriptor };
