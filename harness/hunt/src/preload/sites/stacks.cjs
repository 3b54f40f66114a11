// The user's part of the stack.
'use strict';

const { dirname } = require('path');
const { callSites } = require('../intercept.cjs');
const { originalPlace } = require('./source-maps.cjs');

const DEEPEST_STACK = 60;
const MOST_FRAMES = 4;
const OURS = dirname(__dirname);
const HOOKS = /^node:(internal\/)?(async_hooks|promise_hooks)$/;
/** A call that goes through these declares a test or loads code, and is no operation. */
const MACHINERY =
  /^node:internal\/(test_runner|modules\/(cjs|helpers))|\/node_modules\/(mocha|vitest|@vitest|expect|@jest|jest-(circus|runtime))\//;

/** @typedef {{ file: string, line: number, column: number, call: string }} Frame */
/**
 * What the user called, and from where. It `isDirect` if that is part of the language, such as
 * `await`, or the very function that was overheard.
 * @typedef {{ name: string, sites: NodeJS.CallSite[], isDirect: boolean }} Stack
 */

/** @param {NodeJS.CallSite} site */
const fileOf = (site) => site.getFileName() || '';

/** @param {NodeJS.CallSite} site */
function isUsers(site) {
  const file = fileOf(site);
  return /^(\/|file:)/.test(file) && !file.includes('/node_modules/') && !file.startsWith(OURS);
}

/** @param {NodeJS.CallSite} site */
function nameOf(site) {
  const name = site.getFunctionName() || site.getMethodName() || '';
  if (name.startsWith('importModule')) return 'import';
  return site.isConstructor() ? `new ${name}` : name.slice(name.lastIndexOf('.') + 1);
}

/** Deno takes frames through source maps only as it prints them. @returns {NodeJS.CallSite[]} */
function captureAsText() {
  const { stackTraceLimit } = Error;
  Reflect.set(Error, 'stackTraceLimit', DEEPEST_STACK);
  const { stack = '' } = new Error();
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  const frames = [...stack.matchAll(/^ +at (?!async )(?:(new )?(.*?) \()?(.*):(\d+):(\d+)\)?$/gm)];
  const sites = frames.map(([, isNew, name, file, line, column]) => ({
    getFileName: () => file,
    getLineNumber: () => Number(line),
    getColumnNumber: () => Number(column),
    getFunctionName: () => name,
    getMethodName: () => null,
    isConstructor: () => Boolean(isNew),
  }));
  return /** @type {any} */ (sites);
}

/** @returns {Stack | null | undefined} Null if the user's call is one of the machinery. */
function currentStack() {
  // A frame that only awaits made no call now.
  const all =
    'Deno' in globalThis
      ? captureAsText()
      : callSites(DEEPEST_STACK).filter((site) => !site.isAsync());
  const first = all.findIndex(isUsers);
  if (first < 0) return undefined;
  const called = all.slice(0, first).filter((site) => {
    const file = fileOf(site);
    return file && !file.startsWith(OURS) && !HOOKS.test(file);
  });
  if (called.some((site) => MACHINERY.test(fileOf(site)))) return null;
  return {
    name: called.map(nameOf).findLast(Boolean) ?? '',
    sites: all.filter(isUsers).slice(0, MOST_FRAMES),
    isDirect: called.length === 0,
  };
}

/** Is the same for two stacks if they are. @param {Stack} stack */
const textOf = ({ sites }) =>
  sites.map((site) => `${fileOf(site)}:${site.getLineNumber()}:${site.getColumnNumber()}`).join();

/**
 * @param {Stack} stack
 * @returns {Frame[]} Innermost first, each with the name of what it called.
 */
function framesOf({ name, sites }) {
  return sites.map((site, depth) => ({
    ...originalPlace(site),
    call: depth === 0 ? name : nameOf(sites[depth - 1]),
  }));
}

module.exports = { currentStack, framesOf, textOf };
