// The util module.

const { signed } = require('../host/signatures.js');
const { remembered } = require('../host/wording.js');
const { NativePromise } = require('../host/intrinsics.js');
const { environment, queueTick, warn } = require('../loop/lifecycle.js');
const { unmodelled, unmodelledValues } = require('../host/unmodelled.js');

const errors = () => require('../values/errors.js');
const promisified = Symbol.for('nodejs.util.promisify.custom');
const STYLE =
  /^(bold|dim|italic|underline|inverse|gr[ae]y|(black|red|green|yellow|blue|magenta|cyan|white)(Bright)?|bg(Black|Red|Green|Yellow|Blue|Magenta|Cyan|White)(Bright)?)$/;

/** @type {(options: object | undefined, ...args: unknown[]) => string} */
function formatWithOptions(options, ...args) {
  const { text, loose } = require('../values/format.js').formatLine(args, options);
  return loose ? remembered(text) : text;
}

/** @type {(value: unknown, options?: object | boolean, depth?: number) => string} */
const inspect = (value, options, depth) =>
  remembered(require('../values/inspect/index.js').inspect(value, options, depth));

Object.defineProperties(inspect, {
  custom: { value: Symbol.for('nodejs.util.inspect.custom') },
  defaultOptions: {
    get: () => require('../values/inspect/index.js').defaultOptions,
    set(options) {
      Object.assign(require('../values/inspect/index.js').defaultOptions, options);
    },
  },
});
unmodelledValues(inspect, 'util.inspect', ['colors', 'styles']);

/**
 * @param {unknown} value
 * @param {string} name
 */
function checkFunction(value, name) {
  if (typeof value !== 'function') errors().validateFunction(value, name);
}

/**
 * Makes a wrapper stand for the function that it wraps, with its name and properties.
 * @template {Function} F
 * @param {F} wrapper
 * @param {Function} original
 */
function disguised(wrapper, original) {
  for (const key of Reflect.ownKeys(original)) {
    if (key === 'prototype' || key === 'arguments' || key === 'caller') continue;
    Reflect.defineProperty(wrapper, key, Object.getOwnPropertyDescriptor(original, key) ?? {});
  }
  return wrapper;
}

/** @param {any} original */
function promisify(original) {
  checkFunction(original, 'original');
  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  function wrapper(...args) {
    return new NativePromise((resolve, reject) => {
      /** @type {(error: unknown, value: unknown) => void} */
      const settle = (error, value) => (error ? reject(error) : resolve(value));
      const returned = original.call(this, ...args, settle);
      if (returned instanceof NativePromise) host.uses('util.promisify of an async function');
    });
  }
  const result = original[promisified] || disguised(wrapper, original);
  checkFunction(result, 'util.promisify.custom');
  return Object.defineProperty(result, promisified, { value: result, configurable: true });
}
promisify.custom = promisified;

/** @param {unknown} reason */
function asTruthy(reason) {
  if (reason) return reason;
  const message = 'Promise was rejected with falsy value';
  return Object.assign(errors().codedError(Error, 'ERR_FALSY_VALUE_REJECTION', message), {
    reason,
  });
}

/** @param {Function} original */
function callbackify(original) {
  checkFunction(original, 'original');
  /** @type {(this: unknown, ...args: any[]) => void} */
  function wrapper(...args) {
    const callback = args.pop();
    checkFunction(callback, 'last argument');
    original.apply(this, args).then(
      (/** @type {unknown} */ value) => queueTick(() => callback.call(this, null, value)),
      (/** @type {unknown} */ reason) => queueTick(() => callback.call(this, asTruthy(reason))),
    );
  }
  return Object.defineProperties(disguised(wrapper, original), {
    name: { value: `${original.name}Callbackified` },
    length: { value: original.length + 1 },
  });
}

/** @type {(Class: Function, Parent: Function) => void} */
function inherits(Class, Parent) {
  if (!Class.prototype || !Parent.prototype) host.unsupported('util.inherits with no prototype');
  Object.defineProperty(Class, 'super_', { value: Parent, configurable: true, writable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

/** @type {Set<unknown>} */
const warnedOf = new Set();

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  function deprecated(...args) {
    if (!warnedOf.has(code ?? deprecated)) {
      warnedOf.add(code ?? deprecated);
      warn(message, 'DeprecationWarning', code);
    }
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

/** @param {string} section */
function debuglog(section) {
  if (environment().NODE_DEBUG) host.unsupported(`util.debuglog('${section}') with NODE_DEBUG`);
  return Object.assign(() => {}, { enabled: false });
}

/** @type {(signal: any, resource: object) => Promise<unknown>} */
async function aborted(signal, resource) {
  errors().validateAbortSignal(signal ?? null, 'signal');
  if (Object(resource) !== resource) errors().validateObject(resource, 'resource');
  if (signal.aborted) return NativePromise.resolve();
  return new NativePromise((resolve) =>
    require('../loop/events-async.js').addAbortListener(signal, resolve),
  );
}

/** @param {unknown} value */
const isEventTarget = (value) => value instanceof require('../loop/event-target.js').EventTarget;

const util = {
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: (/** @type {unknown[]} */ ...args) => formatWithOptions(undefined, ...args),
  formatWithOptions,
  inherits,
  inspect,
  /** @type {(a: unknown, b: unknown) => boolean} */
  isDeepStrictEqual: (a, b) => require('../values/deep-equal.js').isDeepEqual(a, b, true),
  promisify,
  /** @param {string} text */
  stripVTControlCharacters: (text) => text.replace(/\p{Cc}\[[0-9;?]*[ -/]*[@-~]/gu, ''),
  /**
   * Output is never a terminal, so there are no styles to add.
   * @type {(style: unknown, text: string) => string}
   */
  styleText: (style, text) =>
    [style].flat().every((name) => STYLE.test(`${name}`))
      ? text
      : host.unsupported(`the style ${style}`),
  toUSVString: (/** @type {unknown} */ text) => `${text}`.toWellFormed(),
  get types() {
    return Object.assign(require('../values/types.js'), { isEventTarget });
  },
  get TextDecoder() {
    return require('./text-codec.js').TextDecoder;
  },
  get TextEncoder() {
    return require('./text-codec.js').TextEncoder;
  },
  isArray: Array.isArray,
  _extend: Object.assign,
};

signed(util, 'util', {
  aborted: 'target object|function',
  'debug debuglog': 'string $',
  deprecate: 'function string string? $',
  formatWithOptions: 'options',
  inherits: 'function function',
  isDeepStrictEqual: 'any? any? $',
  stripVTControlCharacters: 'string',
  styleText: 'text|array string $',
});

const UNMODELLED =
  'MIMEParams MIMEType convertProcessSignalToExitCode debounce diff getCallSite getCallSites ' +
  'getSystemErrorMap getSystemErrorMessage getSystemErrorName markPromiseAsHandled parseArgs ' +
  'parseEnv setTraceSigInt throttle ' +
  'transferableAbortController transferableAbortSignal';
const REMOVED_IN_23 =
  'isBoolean isBuffer isDate isError isFunction isNull isNullOrUndefined isNumber isObject ' +
  'isPrimitive isRegExp isString isSymbol isUndefined log';

unmodelled(util, 'util', UNMODELLED.split(' '));
if (host.node.major < 23) unmodelled(util, 'util', REMOVED_IN_23.split(' '));

module.exports = util;
