// Each file operation is described once. This makes its callback, promise and sync forms.

const { queueTick } = require('../../loop/lifecycle.js');
const { call, callbackOf, isBlind, submit, submitIndirect, wrongType } = require('../service.js');

const { expectCallbackArguments } = require('./signatures.js');

/** @typedef {'callback' | 'promise' | 'sync'} Form */
/** @typedef {import('../service.js').Callback} Callback */

/**
 * @typedef {object} Request
 * @property {string} service
 * @property {unknown[]} args
 * @property {string} syscall for errors, as are the two paths
 * @property {string} [path]
 * @property {string} [dest]
 * @property {(data: any) => void} [effect] happens on success, even if nobody sees the result
 * @property {(data: any) => unknown} [result] without it, the result is the service's
 * @property {(error: any) => unknown} [recover] gives a result, or throws
 * @property {boolean} [fills] whether the effect is on a buffer that the program can watch
 * @property {boolean} [afterTick] whether the callback form waits a tick before its first job
 * @property {unknown} [subject] the buffer or text of a read or write, which its callback gets
 * @property {boolean} [isEmpty] whether there is nothing to do, so that Node uses no job
 */

/** @type {{ onPath?: (service: string, path: string, args: unknown[]) => void }} told of each request about a path */
const watchers = {};

/** The rest give paths, or can fail there on a file that is open. */
const ALIKE_ON_WINDOWS = [
  'access',
  'mkdir',
  'open',
  'readdir',
  'readFile',
  'stat',
  'writeFile',
].map((name) => `fs.${name}`);

/** @typedef {(form: Form, ...args: any[]) => Request} Operation */

/**
 * @param {Request} request
 * @param {any} data
 * @param {Form} form
 */
function resultOf(request, data, form) {
  if (!Object.hasOwn(Object(data), 'errno')) {
    request.effect?.(data);
    return request.result ? request.result(data) : data;
  }
  const error = require('./failure.js').systemError(data, request, form);
  if (request.recover) return request.recover(error);
  throw error;
}

/**
 * @param {string} label
 * @param {Request} request
 * @param {Callback} callback
 */
function start(label, request, callback) {
  const job = submit(label, request.service, request.args, (data) => {
    let result;
    try {
      result = resultOf(request, data, 'callback');
    } catch (error) {
      return 'subject' in request ? callback(error, 0, request.subject) : callback(error);
    }
    if ('subject' in request) return callback(null, result, request.subject);
    return result === undefined ? callback(null) : callback(null, result);
  });
  fillEarlyInTwin(request, job);
}

/**
 * A job fills its buffer at any time until it calls back. Our run takes the last moment and its
 * twin the first, so a program that looks in between goes two ways.
 * @param {Request} request
 * @param {number} job
 */
function fillEarlyInTwin(request, job) {
  const reply = request.fills && host.twin() && host.replyOf(job);
  if (!(reply instanceof Uint8Array)) return;
  request.effect?.(reply);
  request.effect = undefined;
}

/**
 * @param {string} name
 * @param {Operation} operation
 * @returns {Callback}
 */
function callbackForm(name, operation) {
  const label = `fs.${name}`;
  return (...args) => {
    if (name !== 'exists') expectCallbackArguments(label, name, args);
    const isOptional = name === 'close' && args.length < 2 && host.node.major >= 18;
    const callback = isOptional
      ? throwIfFailed
      : callbackOf(args.length > 1 ? args.pop() : undefined, 'cb');
    const request = operation('callback', ...args);
    if (isBlind(callback)) request.result = undefined;
    if (request.isEmpty) queueTick(() => callback(null, 0, request.subject));
    else if (request.afterTick) queueTick(() => start(label, request, callback));
    else start(label, request, callback);
  };
}

/** @param {unknown} error */
function throwIfFailed(error) {
  if (error) throw error;
}

/**
 * @param {string} label
 * @param {() => Request} describe
 * @param {number} [hops] the microtasks that an error in the arguments takes to come out
 * @returns {Promise<any>}
 */
function promiseOf(label, describe, hops = 0) {
  const { NativePromise, expectPlainPromises } = require('../../host/intrinsics.js');
  expectPlainPromises();
  return new NativePromise((/** @type {Callback} */ resolve, /** @type {Callback} */ reject) => {
    let request;
    try {
      request = describe();
    } catch (error) {
      /** @type {(left: number) => unknown} */
      const climb = (left) =>
        left > 0 ? NativePromise.resolve(left - 1).then(climb) : reject(error);
      return void climb(hops);
    }
    if (request.isEmpty) host.unsupported(`${label} of no bytes`);
    const job = submitIndirect(label, request.service, request.args, (data) => {
      expectPlainPromises();
      try {
        resolve(resultOf(request, data, 'promise'));
      } catch (error) {
        reject(error);
      }
    });
    fillEarlyInTwin(request, job);
  });
}

/** @param {Request} request */
const perform = (request) => resultOf(request, call(request.service, ...request.args), 'sync');

/**
 * @param {any} path
 * @returns {string}
 */
function pathOf(path, name = 'path') {
  if (typeof path === 'string') {
    return path.includes('\0') ? host.unsupported('a path with a null byte') : path;
  }
  if (path instanceof Uint8Array)
    return pathOf(require('../buffer.js').Buffer.from(path).toString());
  if (path?.protocol === 'file:') return pathOf(decodeURIComponent(path.pathname));
  return wrongType(name, ['string', 'Buffer', 'URL'], path);
}

/**
 * A request about one path.
 * @param {string} service
 * @param {string} syscall
 * @param {unknown} where
 * @param {unknown[]} args
 * @returns {Request}
 */
function onPath(service, syscall, where, ...args) {
  const path = pathOf(where);
  watchers.onPath?.(service, path, args);
  if (host.node.system.platform === 'win32' && !ALIKE_ON_WINDOWS.includes(service)) {
    host.uses(`${service} on Windows`);
  }
  return { service, syscall, path, args: [path, ...args] };
}

/**
 * Options, which a lone encoding can stand for.
 * @param {any} options
 * @returns {Record<string, any>}
 */
function optionsOf(options) {
  if (typeof options === 'string') return { encoding: options };
  const isValid = options === undefined || typeof options === 'object';
  return isValid ? (options ?? {}) : wrongType('options', ['string', 'Object'], options);
}

/**
 * @param {unknown} flags
 * @param {string} usual
 */
function flagsOf(flags, usual) {
  if (flags === undefined || flags === null) return usual;
  const isKnown = typeof flags === 'string' && /^(rs?|[wa]x?|as)\+?$/.test(flags);
  return isKnown ? flags : host.unsupported(`opening a file with the flags ${String(flags)}`);
}

module.exports = { callbackForm, flagsOf, onPath, optionsOf, pathOf, perform, promiseOf, watchers };
