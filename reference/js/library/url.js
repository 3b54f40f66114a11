// The url module: file URLs, and plain URLs with a host. Anything subtler is unsupported.

const { expect } = require('../host/signatures.js');
const { ERR_INVALID_ARG_TYPE, codedError } = require('../values/errors.js');
const { unmodelled, unmodelledFunction, unmodelledValues } = require('../host/unmodelled.js');

const PARTS = /^(?:([a-z][a-z\d+.-]*:))?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const PLAIN_HOST = /^(?:[a-z][a-z\d.-]*|\d+\.\d+\.\d+\.\d+)(?::\d+)?$/;
/** @type {Record<string, string>} */
const DEFAULT_PORTS = {
  'file:': '',
  'http:': ':80',
  'https:': ':443',
  'ws:': ':80',
  'wss:': ':443',
};

/** @type {(text: string, unsafe: RegExp) => string} */
const escaped = (text, unsafe) => text.toWellFormed().replace(unsafe, encodeURIComponent);

/** @param {string} path */
function withoutDots(path) {
  const segments = path.replace(/^\//, '').split('/');
  /** @type {string[]} */
  const kept = [];
  segments.forEach((segment, i) => {
    if (segment === '..') kept.pop();
    if (segment !== '.' && segment !== '..') kept.push(segment);
    else if (i === segments.length - 1) kept.push('');
  });
  return `/${kept.join('/')}`;
}

/** @typedef {Record<'protocol' | 'host' | 'pathname' | 'search' | 'hash', string>} Parts */

/**
 * @param {string} input
 * @param {Parts} [base]
 * @returns {Parts}
 */
function parse(input, base) {
  const [, scheme, authority, path = '', query, fragment = ''] = PARTS.exec(input.trim()) ?? [];
  const protocol = scheme?.toLowerCase() ?? base?.protocol;
  if (!protocol)
    throw Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });
  const parent = scheme === undefined && authority === undefined ? base : undefined;
  const address = (parent?.host ?? authority ?? '').toLowerCase();
  const hasPlainHost = protocol === 'file:' ? address === '' : PLAIN_HOST.test(address);
  if (!(protocol in DEFAULT_PORTS) || !hasPlainHost || input.includes('\\')) {
    host.unsupported(`the URL ${input}`);
  }
  let whole = path;
  if (parent && !path.startsWith('/'))
    whole = path ? parent.pathname.replace(/[^/]*$/, () => path) : parent.pathname;
  const search = query ?? (parent && !path ? parent.search : '');
  return {
    protocol,
    host: address.replace(/:\d+$/, (port) => (port === DEFAULT_PORTS[protocol] ? '' : port)),
    pathname: escaped(withoutDots(whole), /[^!-~]|["<>`{}]/gu),
    search: escaped(search, /[^!-~]|["<>]/gu),
    hash: escaped(fragment, /[^!-~]|["<>`]/gu),
  };
}

class URL {
  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  constructor(input, base) {
    expect('URL', [input, base], 'string|object string|object?');
    const parts = parse(`${input}`, base === undefined ? undefined : parse(`${base}`));
    const [hostname, port = ''] = parts.host.split(':');
    const site = `${parts.protocol}//${parts.host}`;
    this.href = site + parts.pathname + parts.search + parts.hash;
    this.origin = parts.protocol === 'file:' ? 'null' : site;
    this.protocol = parts.protocol;
    this.username = '';
    this.password = '';
    this.host = parts.host;
    this.hostname = hostname;
    this.port = port;
    this.pathname = parts.pathname;
    this.search = parts.search;
    this.hash = parts.hash;
    for (const [name, value] of Object.entries(this)) {
      Object.defineProperty(this, name, {
        get: () => value,
        set() {
          host.unsupported(`setting a URL's ${name}`);
        },
      });
    }
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  get [Symbol.toStringTag]() {
    return 'URL';
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return host.unsupported('printing a URL object');
  }
}
unmodelled(URL, 'URL', ['canParse', 'createObjectURL', 'parse', 'revokeObjectURL']);
unmodelledValues(URL.prototype, 'url', ['searchParams']);

/** @param {string | URL} url */
function fileURLToPath(url) {
  if (typeof url !== 'string' && !(url instanceof URL))
    throw ERR_INVALID_ARG_TYPE('path', ['string', 'URL'], url);
  const { protocol, pathname } = new URL(url);
  if (protocol !== 'file:')
    throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (/%2f/i.test(pathname)) host.unsupported('a file URL with an encoded slash');
  const path = decodeURIComponent(pathname);
  return host.setting.separator === '/' ? path : withDrive(path.slice(1)).replaceAll('/', '\\');
}

/** Of Windows's paths, only whole ones on a drive are modelled. */
const withDrive = (/** @type {string} */ path) =>
  /^[A-Za-z]:[\\/]/.test(path) ? path : host.unsupported('a file URL without a drive, on Windows');

/** @param {string} path */
function resolved(path) {
  if (host.setting.separator !== '/') return `/${withDrive(path).replaceAll('\\', '/')}`;
  const absolute = require('./path.js').resolve(path);
  return absolute.replace(/\/?$/, path.endsWith('/') ? '/' : '$&');
}

/** @type {(path: string, ...rest: unknown[]) => URL} */
function pathToFileURL(path, ...rest) {
  expect('url.pathToFileURL', [path, ...rest], 'string $');
  return new URL(`file://${escaped(resolved(path), /[%?#\\\s]/g)}`);
}

const legacy =
  'Url domainToASCII domainToUnicode fileURLToPathBuffer format parse resolve resolveObject urlToHttpOptions';

module.exports = {
  URL,
  URLPattern: unmodelledFunction('URLPattern'),
  URLSearchParams: unmodelledFunction('URLSearchParams'),
  fileURLToPath,
  pathToFileURL,
  ...unmodelled({}, 'url', legacy.split(' ')),
};
