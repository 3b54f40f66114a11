// Node's modules that the loop does not model. A program may load one and name its common
// functions, as scripts do out of habit; it is unsupported only once it uses something.

const { unmodelled, unmodelledFunction } = require('../host/unmodelled.js');

/** @type {Record<string, string>} */
const FUNCTIONS = {
  async_hooks:
    'AsyncLocalStorage AsyncResource createHook executionAsyncId executionAsyncResource triggerAsyncId',
  child_process: 'ChildProcess exec execFile execFileSync execSync fork spawn spawnSync',
  dgram: 'Socket createSocket',
  diagnostics_channel: 'channel hasSubscribers subscribe tracingChannel unsubscribe',
  domain: 'Domain create',
  http: 'Agent ClientRequest IncomingMessage Server ServerResponse createServer get request',
  http2: 'connect createSecureServer createServer',
  https: 'Agent Server createServer get request',
  querystring: 'escape parse stringify unescape',
  readline: 'Interface clearLine createInterface cursorTo moveCursor',
  'readline/promises': 'Interface createInterface',
  stream:
    'Duplex PassThrough Readable Stream Transform Writable addAbortSignal compose finished pipeline',
  'stream/consumers': 'arrayBuffer blob buffer json text',
  'stream/promises': 'finished pipeline',
  'stream/web': 'ReadableStream TransformStream WritableStream',
  string_decoder: 'StringDecoder',
  test: 'after afterEach before beforeEach describe it mock suite test',
  tls: 'Server TLSSocket connect createServer',
  tty: 'ReadStream WriteStream',
  v8: 'deserialize getHeapStatistics promiseHooks serialize setFlagsFromString',
  vm: 'Script compileFunction createContext runInContext runInNewContext runInThisContext',
};

/**
 * A socket and `process.stdout` are streams in Node, and here only look like them.
 * @param {Function} Class
 */
function refuseStreamTests(Class) {
  /** @type {(this: Function, value: unknown) => boolean} */
  function hasInstance(value) {
    const isInstance = Function.prototype[Symbol.hasInstance].call(this, value);
    if (!isInstance && 'pipe' in Object(value)) host.unsupported(`instanceof ${Class.name}`);
    return isInstance;
  }
  Object.defineProperty(Class, Symbol.hasInstance, { value: hasInstance, configurable: true });
}

/** @param {string} name without `node:` */
function unmodelledModule(name) {
  const standIn = unmodelled(unmodelledFunction(name), name, FUNCTIONS[name]?.split(' ') ?? []);
  // Logging packages ask this as they load.
  if (name === 'tty') standIn.isatty = () => false;
  if (name === 'stream') [standIn, ...Object.values(standIn)].forEach(refuseStreamTests);
  if (name === 'stream/web' && host.node.major >= 18) {
    for (const each of FUNCTIONS[name].split(' ')) standIn[each] = Reflect.get(globalThis, each);
  }
  return standIn;
}

module.exports = { unmodelledModule };
