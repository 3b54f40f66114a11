// Ways to overhear a program, none of which schedules anything.
'use strict';

const { apply, defineProperty, set } = Reflect;

/**
 * A method that is not there, or cannot be changed, is left alone.
 * @param {any} owner
 * @param {PropertyKey} name
 * @param {ProxyHandler<Function>} handler
 */
function replace(owner, name, handler) {
  if (typeof owner?.[name] !== 'function') return;
  const value = new Proxy(owner[name], handler);
  if (!set(owner, name, value)) defineProperty(owner, name, { value });
}

/**
 * Puts `wrapper` in the way of each call of a method, which keeps its name and properties.
 * @param {any} owner
 * @param {PropertyKey} name
 * @param {(call: () => any, receiver: any, parameters: any[]) => any} wrapper
 */
function around(owner, name, wrapper) {
  replace(owner, name, {
    apply: (target, receiver, parameters) =>
      wrapper(() => apply(target, receiver, parameters), receiver, parameters),
  });
}

/**
 * Calls `listener` before each call of a method.
 * @param {any} owner
 * @param {PropertyKey} name
 * @param {(receiver: any, parameters: any[]) => void} listener
 */
function before(owner, name, listener) {
  replace(owner, name, {
    apply(target, receiver, parameters) {
      listener(receiver, parameters);
      return apply(target, receiver, parameters);
    },
  });
}

/**
 * Calls `listener` after each assignment to a property.
 * @param {any} owner
 * @param {string} name
 * @param {(value: any) => void} listener
 */
function watch(owner, name, listener) {
  let value = owner[name];
  defineProperty(owner, name, {
    configurable: true,
    enumerable: name in owner,
    get: () => value,
    set(next) {
      value = next;
      defineProperty(owner, name, { enumerable: true });
      listener(next);
    },
  });
}

/**
 * Finds the instances of a class that is not exported, by a property that its constructor assigns.
 * @param {object} prototype That of a class which it extends.
 * @param {string} name
 * @param {(instance: any) => void} listener
 */
function onAssigned(prototype, name, listener) {
  defineProperty(prototype, name, {
    configurable: true,
    set(value) {
      defineProperty(this, name, { value, configurable: true, enumerable: true, writable: true });
      listener(this);
    },
  });
}

/**
 * The innermost frames of the stack.
 * @param {number} count
 * @returns {NodeJS.CallSite[]}
 */
function callSites(count) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  // Where the program has frozen `Error`, these do nothing.
  set(Error, 'stackTraceLimit', count);
  set(Error, 'prepareStackTrace', (/** @type {Error} */ _, /** @type {unknown} */ sites) => sites);
  const sites = new Error().stack;
  set(Error, 'stackTraceLimit', stackTraceLimit);
  set(Error, 'prepareStackTrace', prepareStackTrace);
  return Array.isArray(sites) ? sites : [];
}

module.exports = { around, before, callSites, onAssigned, watch };
