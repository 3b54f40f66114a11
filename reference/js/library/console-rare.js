// The console's methods other than log and its kin.

/**
 * @typedef {object} Context
 * @property {any} console
 * @property {import('./console.js').ConsoleState} state
 * @property {(state: Context['state'], fd: 1 | 2, args: unknown[]) => void} print
 */

const GROUP_INDENT = '  ';

const { expect } = require('../host/signatures.js');
const { state: lifecycle, warn } = require('../loop/lifecycle.js');

/**
 * A context whose output is compared leniently, since each runtime lays it out in its own way.
 * @param {Context} context
 * @returns {Context['state']}
 */
const loosely = ({ state }) => ({ ...state, sink: (fd, text) => state.sink(fd, text, true) });

/**
 * Always in milliseconds: a unit that changed with the figure could not be masked with it.
 * @param {Context} context
 * @param {string} method
 * @param {string} label
 * @param {unknown[]} extra
 */
function printElapsed(context, method, label, extra) {
  const start = context.state.starts?.get(label);
  if (start === undefined) {
    warn(`No such label '${label}' for console.${method}()`);
    return;
  }
  const elapsed = Number((stopwatch(2 + host.twin()) - start).toFixed(3));
  context.print(loosely(context), 1, ['%s: %s', label, `${elapsed}ms`, ...extra]);
}

/**
 * The program never sees these times, so they cannot steer it, and any that vary will do.
 * @param {number} simulated
 */
const stopwatch = (simulated) => (host.setting.isReal ? host.clock() : simulated);

const nothing = () => {};

/** @type {Record<string, (context: Context, ...args: any[]) => void>} */
const methods = {
  assert(context, condition, ...args) {
    if (condition) return;
    const [first, ...rest] = args;
    const joins = typeof first === 'string' || (args.length > 0 && host.node.major < 22);
    const line = joins ? [`Assertion failed: ${first}`, ...rest] : ['Assertion failed', ...args];
    context.print(loosely(context), 2, line);
  },

  count({ console, state }, label = 'default') {
    const counts = (state.counts ??= new Map());
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    console.log(`${label}: ${count}`);
  },

  countReset({ state }, label = 'default') {
    if (!state.counts?.delete(`${label}`)) warn(`Count for '${label}' does not exist`);
  },

  dir(context, value, options) {
    expect('console.dir', [value, options], 'any? options?');
    const { inspect } = require('../values/inspect/index.js');
    context.print(loosely(context), 1, [inspect(value, { customInspect: false, ...options })]);
  },

  dirxml({ state, print }, ...args) {
    print(state, 1, args);
  },

  group({ console, state }, ...args) {
    if (args.length > 0) console.log(...args);
    state.indent += GROUP_INDENT;
  },

  groupCollapsed: (context, ...args) => methods.group(context, ...args),

  groupEnd({ state }) {
    state.indent = state.indent.slice(GROUP_INDENT.length);
  },

  table(context, data, columns) {
    expect('console.table', [data, columns], 'any? array?');
    if (data === null || typeof data !== 'object') context.console.log(data);
    else context.print(loosely(context), 1, [require('./console-table.js').table(data, columns)]);
  },

  time({ state }, label = 'default') {
    const starts = (state.starts ??= new Map());
    if (starts.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
    else starts.set(`${label}`, stopwatch(0));
  },

  timeEnd(context, label = 'default') {
    printElapsed(context, 'timeEnd', `${label}`, []);
    context.state.starts?.delete(`${label}`);
  },

  timeLog(context, label = 'default', ...extra) {
    printElapsed(context, 'timeLog', `${label}`, extra);
  },

  trace(context, ...args) {
    const { text } = require('../values/format.js').formatLine(args);
    const frames = require('../values/errors.js').stackFrames(new Error());
    context.print(loosely(context), 2, [[text ? `Trace: ${text}` : 'Trace', ...frames].join('\n')]);
  },

  clear() {
    const hasReadStdout = host.afterWrite?.[1] !== undefined;
    if (hasReadStdout && lifecycle.process.stdout.isTTY) host.unsupported('clearing a terminal');
  },

  // These act only under a debugger.
  profile: nothing,
  profileEnd: nothing,
  timeStamp: nothing,
};

module.exports = { methods };
