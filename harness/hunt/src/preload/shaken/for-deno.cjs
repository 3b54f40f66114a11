// Deno lets a preloaded script read no file and load no addon, so `subject.rs` makes one file of
// this loader and all the others. Deno takes code with a name under `ext:` for its own, and so
// still reports a test at the line that declares it.
'use strict';

const { posix } = require('path');

const OPENING = '\0loop-litmus ';
const LEAST_ROOM = 256;
const { Deno } = /** @type {any} */ (globalThis);
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const write = Deno.stderr.writeSync.bind(Deno.stderr);

/**
 * The library stands in front of `write` (`hooks/questions.c`).
 * @param {string} question
 */
function ask(question, room = 0) {
  const bytes = new Uint8Array(LEAST_ROOM + 3 * question.length + room);
  encoder.encodeInto(OPENING + question, bytes);
  write(bytes);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** The kinds of point that this scope has had enough of. Asking is slow. @type {Set<number>} */
const spent = new Set();

/** @type {import('../channel.cjs').Library} */
const library = {
  tell(note) {
    spent.clear();
    ask(`tell ${note}`);
  },
  now: () => Number(ask('now')),
  record: (_, line) => void ask(`record ${line}`),
  read(name) {
    const length = parseInt(ask(`read ${name}`));
    return length < 0 ? undefined : ask(`read ${name}`, length).replace(/^\d+ /, '');
  },
};
if (ask('steered') === '1') {
  library.point = (kind, detail) => {
    const value = spent.has(kind)
      ? -1
      : Number(ask(`point ${String.fromCharCode(kind)} ${detail}`));
    if (value === -1) spent.add(kind);
    return value;
  };
}

/** @param {Record<string, string>} sources By their paths within `preload`. */
function start(sources) {
  /** @type {Map<string, { exports: any }>} */
  const loaded = new Map([['addon.cjs', { exports: library }]]);
  /** @param {string} path */
  function load(path) {
    if (!loaded.has(path)) {
      const module = { exports: {} };
      loaded.set(path, module);
      const code = `(module, require, __dirname) => {${sources[path]}\n}`;
      const file = `ext:loop-litmus/${path}`;
      const [run, error] = Deno[Deno.internal].core.evalContext(code, file);
      if (error) throw error.thrown;
      /** @param {string} name */
      const ownRequire = (name) =>
        name.startsWith('.') ? load(posix.join(posix.dirname(path), name)) : require(name);
      run(module, ownRequire, posix.dirname(file));
    }
    return loaded.get(path)?.exports;
  }
  load('shaken/main.cjs');
}

module.exports = { start };
