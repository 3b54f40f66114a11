// Node's built-in modules, by the names that programs use.

/** @type {Record<string, () => any>} */
const MODELLED = {
  assert: () => require('../library/assert.js'),
  'assert/strict': () => require('../library/assert.js').strict,
  buffer: () => require('../library/buffer.js'),
  console: () => require('../library/console.js'),
  crypto: () => require('../library/crypto.js'),
  dns: () => require('../library/dns.js'),
  'dns/promises': () => require('../library/dns-promises.js'),
  events: () => require('../loop/events.js'),
  fs: () => require('../library/fs/index.js'),
  'fs/promises': () => require('../library/fs/promises.js'),
  net: () =>
    host.has('sockets')
      ? require('../library/net/index.js')
      : require('../library/net/before-18.js'),
  os: () => require('../library/os.js'),
  path: () =>
    host.node.system.platform === 'win32'
      ? host.unsupported('the path module on Windows')
      : require('../library/path.js'),
  'path/posix': () => require('../library/path.js'),
  perf_hooks: () => require('../library/perf-hooks.js'),
  sys: () => require('../library/util.js'),
  timers: () => require('../library/timers.js'),
  'timers/promises': () => require('../loop/timers-promises.js'),
  url: () => require('../library/url.js'),
  util: () => require('../library/util.js'),
  'util/types': () => require('../library/util.js').types,
  worker_threads: () => require('../library/worker-threads.js'),
  zlib: () => require('../library/zlib.js'),
};

const UNMODELLED =
  'async_hooks child_process cluster constants dgram diagnostics_channel domain http http2 https ' +
  'inspector inspector/promises path/win32 punycode querystring readline readline/promises repl ' +
  'stream stream/consumers stream/promises stream/web string_decoder tls trace_events tty v8 ' +
  'vm wasi';

/** @param {string} specifier */
function isBuiltIn(specifier) {
  if (specifier.startsWith('node:') || Object.hasOwn(MODELLED, specifier)) return true;
  return UNMODELLED.split(' ').includes(specifier) || /^_(http|stream|tls)_/.test(specifier);
}

/** @param {string} specifier one that `isBuiltIn` accepts */
function loadBuiltIn(specifier) {
  const name = specifier.startsWith('node:') ? specifier.slice(5) : specifier;
  // Before Node 14 neither form exists, and the real program dies of it.
  if (!host.has('node-prefix') && (name !== specifier || name.includes('/'))) {
    host.unsupported(`the module name "${specifier}" on Node ${host.node.major}`);
  }
  if (name === 'timers/promises' && !host.has('timers-promises')) {
    host.unsupported(`timers/promises on this release of Node ${host.node.major}`);
  }
  if (Object.hasOwn(MODELLED, name)) return MODELLED[name]();
  return require('./unmodelled-modules.js').unmodelledModule(name);
}

/**
 * For the two modules that can load other built-ins, and so cannot be named here.
 * @type {(name: 'module' | 'process', load: () => unknown) => void}
 */
const addBuiltIn = (name, load) => void (MODELLED[name] = load);

module.exports = { addBuiltIn, isBuiltIn, loadBuiltIn };
