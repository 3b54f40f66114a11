// The path module, for paths with forward slashes.

const { signed } = require('../host/signatures.js');
const { unmodelled, unmodelledValues } = require('../host/unmodelled.js');

/**
 * @param {unknown} path
 * @returns {string}
 */
function checked(path, name = 'path') {
  if (typeof path !== 'string')
    throw require('../values/errors.js').ERR_INVALID_ARG_TYPE(name, 'string', path);
  return path;
}

/** @param {string} path */
const isAbsolute = (path) => checked(path).startsWith('/');

/** @param {string} path */
const withoutTrailingSlashes = (path) => checked(path).replace(/\/+$/, '');

/**
 * The path's names, with `.` and `..` worked out.
 * @param {string} path
 */
function segmentsOf(path) {
  /** @type {string[]} */
  const kept = [];
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.') continue;
    if (segment !== '..') kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!isAbsolute(path)) kept.push('..');
  }
  return kept;
}

/** @param {string} path */
function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const body = segmentsOf(path).join('/') || (root ? '' : '.');
  return root + body + (body && path.endsWith('/') ? '/' : '');
}

/** @param {string[]} paths */
const join = (...paths) => normalize(paths.filter((path) => checked(path) !== '').join('/'));

/** @param {string[]} paths */
function resolve(...paths) {
  const start = paths.findLastIndex((path, i) => checked(path, `paths[${i}]`).startsWith('/'));
  const parts =
    start < 0 ? [require('../loop/lifecycle.js').workingFolder(), ...paths] : paths.slice(start);
  return `/${segmentsOf(parts.join('/')).join('/')}`;
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  const up = segmentsOf(resolve(checked(from, 'from')));
  const down = segmentsOf(resolve(checked(to, 'to')));
  let shared = 0;
  while (shared < up.length && up[shared] === down[shared]) shared++;
  return [...up.slice(shared).fill('..'), ...down.slice(shared)].join('/');
}

/** @param {string} path */
function folderOf(path) {
  const slash = withoutTrailingSlashes(path).lastIndexOf('/');
  if (slash > 0) return path.slice(0, slash);
  return isAbsolute(path) ? '/' : '.';
}

/** POSIX lets a root of two slashes mean something of its own. */
const dirname = (/** @type {string} */ path) =>
  /^\/\/[^/]+\/*$/.test(checked(path)) ? '//' : folderOf(path);

/** @param {string} path */
function basename(path, suffix = '') {
  const trimmed = withoutTrailingSlashes(path);
  if (path === checked(suffix, 'suffix')) return '';
  const base = trimmed.slice(trimmed.lastIndexOf('/') + 1);
  return base !== suffix && base.endsWith(suffix)
    ? base.slice(0, base.length - suffix.length)
    : base;
}

/** @param {string} path */
function extname(path) {
  const base = basename(path);
  const dot = base.lastIndexOf('.');
  return dot > 0 && base !== '..' ? base.slice(dot) : '';
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const dir = withoutTrailingSlashes(path).includes('/') ? folderOf(path) : root;
  const [base, ext] = [basename(path), extname(path)];
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** @param {Partial<ReturnType<typeof parse>>} parts */
function format({ root = '', dir, base, name = '', ext = '' }) {
  const file = base || name + (ext === '' || ext.startsWith('.') ? ext : `.${ext}`);
  return !dir || dir === root ? root + file : `${dir}/${file}`;
}

const posix = {
  basename,
  delimiter: ':',
  dirname,
  extname,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  sep: '/',
  toNamespacedPath: (/** @type {string} */ path) => path,
};
signed(posix, 'path', { format: 'options' });

Object.assign(posix, { posix });
unmodelled(posix, 'path', ['matchesGlob']);
unmodelledValues(posix, 'path', ['win32']);

if (host.setting.separator !== '/') host.unsupported('the path module on Windows');

module.exports = posix;
