// Node's built-in modules, by the names that programs use.

/** @type {Record<string, () => any>} */
const MODELLED = {
  assert: () => require('./assert.js'),
  'assert/strict': () => require('./assert.js').strict,
  buffer: () => require('./buffer.js'),
  console: () => require('./console.js'),
  crypto: () => require('./crypto.js'),
  dns: () => require('./dns.js'),
  'dns/promises': () => require('./dns-promises.js'),
  events: () => require('./events.js'),
  fs: () => require('./fs.js'),
  'fs/promises': () => require('./fs-promises.js'),
  module: () => require('./commonjs.js').Module,
  net: () => require('./net.js'),
  os: () => require('./os.js'),
  path: () => require('./path.js'),
  'path/posix': () => require('./path.js'),
  perf_hooks: () => require('./perf-hooks.js'),
  process: () => require('./process.js'),
  sys: () => require('./util.js'),
  timers: () => require('./timers.js'),
  'timers/promises': () => require('./timers-promises.js'),
  url: () => require('./url.js'),
  util: () => require('./util.js'),
  'util/types': () => require('./util.js').types,
  worker_threads: () => require('./worker-threads.js'),
  zlib: () => require('./zlib.js'),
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
    host.unsupported(`the module name "${specifier}" on Node ${host.rules.nodeMajor}`);
  }
  if (Object.hasOwn(MODELLED, name)) return MODELLED[name]();
  return require('./unmodelled-modules.js').unmodelledModule(name);
}

module.exports = { isBuiltIn, loadBuiltIn };
