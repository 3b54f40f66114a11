// The global console. Almost every program loads this, so it holds only the common path.

/** @typedef {(fd: 1 | 2, text: string, loose: Loose) => void} Sink */
/** @typedef {{ sink: Sink, indent: string, counts?: Map<string, number>, starts?: Map<string, number> }} ConsoleState */

const RARE_METHODS =
  'assert clear count countReset dir dirxml group groupCollapsed groupEnd profile profileEnd ' +
  'table time timeEnd timeLog timeStamp trace';

/**
 * @param {ConsoleState} state
 * @param {1 | 2} fd
 * @param {unknown[]} args
 */
function print(state, fd, args) {
  let text = plainText(args);
  /** @type {Loose} */
  let loose = false;
  if (text === undefined) ({ text, loose } = require('../values/format.js').formatLine(args));
  if (state.indent) text = state.indent + text.replaceAll('\n', `\n${state.indent}`);
  state.sink(fd, `${text}\n`, host.holdsFormatted?.(text) || loose);
}

/**
 * The line, if it needs no formatter.
 * @param {unknown[]} args
 */
function plainText(args) {
  const first = args[0];
  if (typeof first === 'string') {
    if (args.length === 1) return first;
    if (first.includes('%')) return undefined;
  }
  for (const arg of args) {
    const type = typeof arg;
    const isPlain =
      type === 'string' || type === 'boolean' || (type === 'number' && !Object.is(arg, -0));
    if (!isPlain) return undefined;
  }
  return args.join(' ');
}

/**
 * Gives `target` the methods of a console. They work unbound, as Node's do.
 * @param {any} target
 * @param {Sink} sink
 */
function equip(target, sink) {
  /** @type {ConsoleState} */
  let state = { sink, indent: '' };
  host.onReset(() => (state = { sink, indent: '' }));
  /** @type {Record<string, (...args: unknown[]) => void>} */
  const printers = {
    log: (...args) => print(state, 1, args),
    info: (...args) => print(state, 1, args),
    debug: (...args) => print(state, 1, args),
    warn: (...args) => print(state, 2, args),
    error: (...args) => print(state, 2, args),
  };
  Object.assign(target, printers);
  for (const name of RARE_METHODS.split(' ')) {
    // A literal gives the function its name.
    target[name] = {
      [name]: (/** @type {unknown[]} */ ...args) => {
        require('./console-rare.js').methods[name]({ console: target, state, print }, ...args);
      },
    }[name];
  }
  return target;
}

/**
 * @constructor
 * @param {any} first a stream, or `{ stdout, stderr }`
 * @param {any} [second]
 */
function Console(first, second) {
  const { stdout, stderr = stdout } = first?.write
    ? { stdout: first, stderr: second }
    : Object(first);
  if (typeof stdout?.write !== 'function' || typeof stderr?.write !== 'function') {
    host.unsupported('a Console with no stream');
  }
  return equip(Object.create(Console.prototype), (fd, text) => {
    (fd === 1 ? stdout : stderr).write(text, () => {});
  });
}

const ignoreResult = () => {};
host.consoleCallback = ignoreResult;
const { isGenerated } = host.setting;

module.exports = equip({ Console }, (fd, text, loose) => {
  const patched = host.patchedWrite?.[fd];
  if (patched) {
    patched.call(
      require('../loop/lifecycle.js').state.process[fd === 1 ? 'stdout' : 'stderr'],
      text,
      ignoreResult,
    );
  } else {
    host.write(fd, text, loose);
    if (isGenerated) return;
    require('../loop/lifecycle.js').expectPlainNextTick();
    // This tick shows only in that it parts two writes that have the same callback.
    const afterWrite = host.afterWrite?.[fd];
    if (afterWrite) afterWrite(ignoreResult);
    else host.queueConsoleTick(fd);
  }
});
