// The arguments of each file operation, less its callback.

const { expect, fits, refuse } = require('../../host/signatures.js');

const PATH = 'path|wrong?';
const FILE = 'path|count|wrong?';
const DESCRIPTOR = 'count|wrong|string?';
const OPTIONS = 'options|encoding|null?';
const SPAN = 'view count count count|null';

/** @type {Record<string, string>} */
const SIGNATURES = {
  access: `${PATH} count? $`,
  appendFile: `${FILE} string|view ${OPTIONS} $; path wrong|number $`,
  close: `${DESCRIPTOR} $`,
  copyFile: `${PATH} ${PATH} $; path path count $`,
  fdatasync: `${DESCRIPTOR} $`,
  fstat: `${DESCRIPTOR} options? $`,
  fsync: `${DESCRIPTOR} $`,
  ftruncate: `${DESCRIPTOR} size? $`,
  lstat: `${PATH} options? $`,
  mkdir: `${PATH} options|count? $`,
  mkdtemp: `text ${OPTIONS} $`,
  open: `${PATH} string? count? $`,
  read: `count ${SPAN} $; count view options? $; count options? $`,
  readFile: `${FILE} ${OPTIONS} $`,
  readdir: `${PATH} ${OPTIONS} $`,
  realpath: `path ${OPTIONS} $`,
  'realpath.native': `path ${OPTIONS} $`,
  rename: `${PATH} ${PATH} $`,
  rm: `${PATH} options? $`,
  rmdir: `${PATH} options? $`,
  stat: `${PATH} options? $`,
  truncate: `${PATH} size? $`,
  unlink: `${PATH} $`,
  write: `count view count? count? count|null? $; count view options $; count string count|null? encoding? $`,
  writeFile: `${FILE} string|view ${OPTIONS} $; path wrong|number $`,
};

/** Functions such as `map` pass more arguments, which only the callback form would look at. */
const ignoringExtras = (/** @type {string} */ name) =>
  SIGNATURES[name].includes(';') ? SIGNATURES[name] : SIGNATURES[name].replace(' $', '');

/** @type {(label: string, name: string, args: unknown[]) => void} */
const expectArguments = (label, name, args) => expect(label, args, ignoringExtras(name));

/**
 * For the callback form. A missing callback is an error of Node's own, if the rest is right.
 * @type {(label: string, name: string, args: unknown[]) => void}
 */
function expectCallbackArguments(label, name, args) {
  const hasCallback = typeof args.at(-1) === 'function';
  const rest = hasCallback ? args.slice(0, -1) : args;
  const isPlain = hasCallback ? rest.length > 0 : name !== 'rm' && fits(rest, 'path|count');
  if (name === 'open' && !hasCallback && rest.length > 1) refuse(label, args);
  if (!isPlain || !fits(rest, SIGNATURES[name])) refuse(label, args);
}

module.exports = { expectArguments, expectCallbackArguments };
