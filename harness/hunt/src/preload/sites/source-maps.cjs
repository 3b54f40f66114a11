// From a frame of compiled code to the line that the user wrote.
'use strict';

const Module = require('module');
const { dirname, resolve } = require('path');
const { fileURLToPath } = require('url');
const vm = require('vm');
const { sourceMapOf } = require('../runners/vitest.cjs');

const INLINE_MAP = /\/\/# sourceMappingURL=data:[^,\n]*;base64,([\w+/=]+)/g;

/** Of code that a runner compiled itself, which Node does not look into. @type {Map<string, string>} */
const inlineMaps = new Map();

/**
 * @param {unknown} code
 * @param {any} options
 */
function noteCompiled(code, options) {
  const file = typeof options === 'string' ? options : (options?.filename ?? options?.identifier);
  const encoded = file && [...String(code).matchAll(INLINE_MAP)].pop()?.[1];
  if (encoded) inlineMaps.set(file, encoded);
}

function watchSourceMaps() {
  process.setSourceMapsEnabled?.(true);
  /** @type {(place: number) => ProxyHandler<any>} */
  const noting = (place) => ({
    apply(target, receiver, parameters) {
      noteCompiled(parameters[0], parameters[place]);
      return Reflect.apply(target, receiver, parameters);
    },
    construct(target, parameters, kind) {
      noteCompiled(parameters[0], parameters[place]);
      return Reflect.construct(target, parameters, kind);
    },
  });
  Object.assign(vm, {
    Script: new Proxy(vm.Script, noting(1)),
    runInThisContext: new Proxy(vm.runInThisContext, noting(1)),
    compileFunction: new Proxy(vm.compileFunction, noting(2)),
  });
  // It is there only under a flag.
  if (vm.SourceTextModule) vm.SourceTextModule = new Proxy(vm.SourceTextModule, noting(1));
}

/** By their payload or its text. @type {Map<unknown, import('module').SourceMap>} */
const parsed = new Map();

/** @param {string} file */
function mapOf(file) {
  const given = sourceMapOf(file) ?? inlineMaps.get(file);
  if (!given) return Module.findSourceMap?.(file);
  if (!parsed.has(given)) {
    const isEncoded = typeof given === 'string';
    const payload = isEncoded ? JSON.parse(Buffer.from(given, 'base64').toString()) : given;
    parsed.set(given, new Module.SourceMap(payload));
  }
  return parsed.get(given);
}

/** @param {string} name */
const asPath = (name) => (name.startsWith('file:') ? fileURLToPath(name) : name);

/** @param {NodeJS.CallSite} frame */
function originalPlace(frame) {
  const file = frame.getFileName() || '';
  const line = frame.getLineNumber() || 0;
  const column = frame.getColumnNumber() || 1;
  try {
    const entry = mapOf(file)?.findEntry(line - 1, column - 1);
    if (entry && 'originalSource' in entry && entry.originalSource) {
      const source = resolve(dirname(asPath(file)), asPath(entry.originalSource));
      return { file: source, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
    }
    return { file: asPath(file), line, column };
  } catch {
    // A broken map leaves the compiled line.
    return { file, line, column };
  }
}

module.exports = { originalPlace, watchSourceMaps };
