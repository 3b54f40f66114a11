// What a program may call and still be searched completely. Each function here does the same in
// every run, or acts only through system calls, which are audited. Any other is told of.
'use strict';

const { onOtherLoads, onceLoaded } = require('./loads.cjs');
const { byAnyone, byProgram, tell, tellOnce, watch, watched } = require('./notes.cjs');

/** @param {string} text */
const words = (text) => new Set(text.split(/\s+/));

/** Those that are safe as a whole, by the first part of their names. */
const MODULES = words(`
  assert async_hooks buffer child_process cluster console constants dgram diagnostics_channel dns
  domain events fs http http2 https module net path process punycode querystring readline stream
  string_decoder sys test timers tls tty url util worker_threads zlib internal`);

/** What those load, and the modules below. One that Node adds later is not known to be safe. */
const BINDINGS = words(`
  async_context_frame async_wrap blob block_list buffer builtins cares_wrap cjs_lexer config
  constants contextify credentials crypto diagnostics_channel encoding_binding errors fs fs_dir
  fs_event_wrap heap_utils http2 http_parser icu inspector internal_only_v8 ipc_serdes js_stream
  locks messaging mksnapshot module_wrap modules native_module options os performance
  permission pipe_wrap process_methods process_wrap profiler report serdes signal_wrap spawn_sync
  stream_pipe stream_wrap string_decoder symbols task_queue tcp_wrap timers tls_wrap trace_events
  tty_wrap types udp_wrap url url_pattern util uv v8 wasm_web_api worker zlib`);

/** Of these modules, only the functions that are named. */
const FUNCTIONS = {
  crypto: words(`
    Cipheriv Decipheriv Hash Hmac KeyObject Verify X509Certificate createCipheriv createDecipheriv
    createHash createHmac createPrivateKey createPublicKey createSecretKey createVerify
    getCipherInfo getCiphers getCurves getFips getHashes hash hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt
    scryptSync timingSafeEqual verify`),
  os: words(`
    arch availableParallelism endianness homedir hostname machine platform release tmpdir totalmem
    type userInfo version`),
  v8: words('DefaultDeserializer DefaultSerializer Deserializer Serializer deserialize serialize'),
  // A new context has clocks and dice of its own, which are not watched.
  vm: words('Script compileFunction isContext runInThisContext'),
  perf_hooks: words('Performance PerformanceEntry PerformanceMark PerformanceMeasure'),
  inspector: words('url'),
  // The resolver has timers of its own.
  dns: words('getDefaultResultOrder getServers lookup lookupService setDefaultResultOrder'),
};

const OF_PROCESS = words(`
  _fatalException _getActiveHandles _getActiveRequests _kill _rawDebug _tickCallback abort
  _disconnect _send disconnect send
  addUncaughtExceptionCaptureCallback assert chdir cwd emitWarning exit getActiveResourcesInfo
  getBuiltinModule getegid geteuid getgid getgroups getuid hasUncaughtExceptionCaptureCallback
  hrtime kill loadEnvFile nextTick reallyExit ref setSourceMapsEnabled
  setUncaughtExceptionCaptureCallback umask unref uptime`);

const OF_WORKER = words('constructor emit postMessage ref terminate unref');

const OF_SUBTLE = words(
  'constructor decrypt deriveBits deriveKey digest exportKey importKey verify',
);

/**
 * @param {any} owner
 * @param {string} ownerName
 * @param {Set<string>} safe
 */
function watchAllBut(owner, ownerName, safe) {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
    if (safe.has(name)) continue;
    const note = `calls ${ownerName}.${name}`;
    const { get, value } = member;
    if (typeof value === 'function') watch(owner, name, note);
    if (!get || owner === process) continue;
    // Some functions are made when they are first asked for.
    Reflect.defineProperty(owner, name, {
      get() {
        const made = get.call(this);
        return typeof made === 'function' ? watched(made, note, byProgram) : made;
      },
    });
  }
}

function watchModules() {
  for (const [name, safe] of Object.entries(FUNCTIONS)) {
    onceLoaded(name, () => watchAllBut(require(name), name, safe));
  }
  onOtherLoads((kind, name) => {
    const isKnown =
      kind === 'NativeModule'
        ? name.startsWith('_') || MODULES.has(name.split('/')[0])
        : BINDINGS.has(name);
    if (!isKnown) tellOnce(`loads ${name}`);
  });
  onceLoaded('internal/dns/promises', () => {
    watchAllBut(require('dns').promises, 'dns.promises', FUNCTIONS.dns);
  });
  watch(require('fs'), 'watchFile', 'calls fs.watchFile');
  watchAllBut(process, 'process', OF_PROCESS);
  watch(process, 'dlopen', 'calls a native addon', byAnyone);
  watch(process.memoryUsage, 'rss', 'calls process.memoryUsage');
  onceLoaded('internal/process/report', () => tellOnce('calls process.report'));
  onceLoaded('internal/crypto/webcrypto', () => {
    const { webcrypto } = require('crypto');
    for (const name of ['getRandomValues', 'randomUUID']) {
      watch(Object.getPrototypeOf(webcrypto), name, 'uses chance', byAnyone);
    }
    watchAllBut(Object.getPrototypeOf(webcrypto.subtle), 'crypto.subtle', OF_SUBTLE);
  });
  onceLoaded('vm', () => {
    const { prototype } = require('vm').Script;
    watch(prototype, 'runInNewContext', 'calls vm.runInNewContext');
    watch(prototype, 'runInThisContext', 'uses time-out', (_, [options]) => options?.timeout);
  });
}

function watchClocksAndChance() {
  const { Temporal, Event } = /** @type {any} */ (globalThis);
  const { DateTimeFormat } = globalThis.Intl || {};
  watch(Date, 'now', 'uses clock');
  watch(process.hrtime, 'bigint', 'uses clock');
  watch(process, 'hrtime', 'uses clock');
  watch(process, 'uptime', 'uses clock');
  watch(console, 'time', 'uses clock');
  watch(Event?.prototype, 'timeStamp', 'uses clock');
  watch(DateTimeFormat?.prototype, 'formatToParts', 'uses clock', (_, [date]) => !date);
  // Before Node 19, its members are spread over several objects.
  /** @type {object} */
  let owner = require('perf_hooks').performance;
  for (; owner.constructor.name.includes('Performance'); owner = Object.getPrototypeOf(owner)) {
    const names = Object.getOwnPropertyNames(owner).filter((name) => name !== 'constructor');
    for (const name of names) watch(owner, name, 'uses clock');
  }
  for (const name of Object.getOwnPropertyNames(Temporal?.Now || {})) {
    watch(Temporal.Now, name, 'uses clock');
  }
  const date = watched(
    Date,
    'uses clock',
    (caller, given) => !given.length && byProgram(caller, []),
  );
  globalThis.Date = Date.prototype.constructor = /** @type {DateConstructor} */ (date);
  watch(Math, 'random', 'uses chance');
}

/** What V8 does on threads of its own, and what runs only when the loop happens to turn. */
function watchOtherActors() {
  for (const name of ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']) {
    watch(globalThis.WebAssembly, name, 'uses engine-task', byAnyone);
  }
  watch(Atomics, 'waitAsync', 'uses engine-task', byAnyone);
  watch(globalThis.FinalizationRegistry?.prototype, 'register', 'uses collector');
  watch(globalThis.WeakRef?.prototype, 'deref', 'uses collector');
  const probe = setImmediate(() => {});
  clearImmediate(probe);
  watch(Object.getPrototypeOf(probe), 'unref', 'uses unref-immediate', byAnyone);
}

/** Node calls a `destroy` hook from an unref'd immediate of its own. */
function watchDestroyHooks() {
  onceLoaded('async_hooks', () => {
    const hooks = require('async_hooks');
    hooks.createHook = new Proxy(hooks.createHook, {
      apply(target, receiver, [callbacks]) {
        if (typeof callbacks?.destroy !== 'function') return target.call(receiver, callbacks);
        const value = new Proxy(callbacks.destroy, {
          apply: (...call) => (tell('destroys'), Reflect.apply(...call)),
        });
        return target.call(receiver, Object.create(callbacks, { destroy: { value } }));
      },
    });
  });
}

/** What threads can share besides the port between a worker and its parent. */
function watchSharing() {
  const shared = watched(SharedArrayBuffer, 'shares', byProgram);
  globalThis.SharedArrayBuffer = SharedArrayBuffer.prototype.constructor = /** @type {any} */ (
    shared
  );
  watch(globalThis.WebAssembly, 'Memory', 'shares', (_, [options]) => options?.shared);
  onceLoaded('worker_threads', () => {
    const threads = /** @type {any} */ (require('worker_threads'));
    const { BroadcastChannel, Worker, locks } = threads;
    for (const name of [
      'receiveMessageOnPort',
      'moveMessagePortToContext',
      'postMessageToThread',
    ]) {
      watch(threads, name, 'shares', byAnyone);
    }
    watch(BroadcastChannel.prototype, 'postMessage', 'shares', byAnyone);
    for (const name of ['request', 'query']) {
      watch(locks && Object.getPrototypeOf(locks), name, 'shares', byAnyone);
    }
    watchAllBut(Worker.prototype, 'worker', OF_WORKER);
  });
}

/** A throw that the process survives cuts its drain short, and any task of V8's finishes that. */
function watchSurvivedThrows() {
  const owner = /** @type {any} */ (process);
  owner._fatalException = new Proxy(owner._fatalException, {
    apply(target, receiver, [error, isRejection]) {
      const survives = Reflect.apply(target, receiver, [error, isRejection]);
      if (survives && !isRejection) tell('uses leftovers');
      return survives;
    },
  });
}

/** A job may use a buffer of the program's, or take a descriptor's number, at any time. */
function watchLending() {
  const fs = require('fs');
  /** @type {import('./notes.cjs').Test} */
  const lendsData = (caller, [, data]) => caller !== 'node:fs' && typeof data !== 'string';
  for (const name of ['open', 'read', 'readv']) watch(fs, name, 'lends');
  for (const name of ['write', 'writev', 'writeFile', 'appendFile']) {
    watch(fs, name, 'lends', lendsData);
  }
  onceLoaded('internal/fs/promises', () => {
    watch(fs.promises, 'open', 'lends', byAnyone);
    for (const name of ['writeFile', 'appendFile']) watch(fs.promises, name, 'lends', lendsData);
  });
  // These hand a job the very buffer that they are given.
  onceLoaded('zlib', () => tellOnce('lends'));
}

function watchNatives() {
  watchClocksAndChance();
  watchOtherActors();
  watchDestroyHooks();
  watchSharing();
  watchSurvivedThrows();
  watchLending();
  watchModules();
  require('module').syncBuiltinESMExports();
}

module.exports = { watchNatives };
