// Errors' stacks and commonest messages, as V8 words them.

/** @type {any} */
const errors = Error;
const engineStack = /** @type {any} */ (Object.getOwnPropertyDescriptor(Error.prototype, 'stack'));

/**
 * The heading of each stack that has not been read yet.
 * @type {WeakMap<object, string>}
 */
const firstHeadings = new WeakMap();

/** @param {any} error */
const headingOf = (error) =>
  error?.message ? `${error.name}: ${error.message}` : `${error?.name ?? 'Error'}`;

/** @param {TypeError} error */
function reword(error) {
  const [, verb, key, value] =
    /^cannot (read|set) property ('.*') of (null|undefined)$/.exec(error.message) ?? [];
  if (!verb) return;
  error.message =
    host.node.major >= 16
      ? `Cannot ${verb} properties of ${value} (${verb === 'read' ? 'reading' : 'setting'} ${key})`
      : `Cannot ${verb} property ${key} of ${value}`;
}

/**
 * A slip in our own files, or a method that they lack, must not pass for the program's error.
 * @param {string} message
 * @param {string} [file] where it was thrown
 */
function noteOwnFault(message, file) {
  const isOurs = file?.startsWith('node:');
  if (isOurs && /^(not a function|cannot read property|.* is not defined)/.test(message)) {
    host.unsupported(`this use of a built-in (${file}: ${message})`);
  } else if (message === 'not a function') {
    host.doubt('missing-function', 'a call of a function that the loop does not have');
  }
}

/** @param {any} frame */
function frameLine(frame) {
  const place = `${frame.getFileName()}:${frame.getLineNumber()}:${frame.getColumnNumber()}`;
  return `\n    at ${frame.getFunctionName() ?? '<anonymous>'} (${frame.isNative() ? 'native' : place})`;
}

errors.prepareStackTrace = (/** @type {any} */ error, /** @type {any[]} */ frames) => {
  noteOwnFault(String(error?.message), frames[0]?.getFileName());
  if (error instanceof TypeError) reword(error);
  const heading = headingOf(error);
  if (Object(error) === error) firstHeadings.set(error, heading);
  return heading + frames.map(frameLine).join('');
};

/**
 * V8 writes the heading when the stack is first read, so it has the name that a constructor set.
 * @param {any} error
 * @param {unknown} stack as the engine wrote it
 */
function readStack(error, stack) {
  const heading = firstHeadings.get(error);
  if (heading === undefined || typeof stack !== 'string') return stack;
  const value = headingOf(error) + stack.slice(heading.length);
  writeStack.call(error, value);
  return value;
}

/** @type {(this: object, value: unknown) => void} */
function writeStack(value) {
  Reflect.defineProperty(this, 'stack', { value, configurable: true, writable: true });
}

Object.defineProperty(Error.prototype, 'stack', {
  get() {
    return readStack(this, engineStack.get.call(this));
  },
  set: writeStack,
});

const engineCapture = errors.captureStackTrace;
/** @type {(target: any, above?: Function) => void} */
errors.captureStackTrace = function captureStackTrace(target, above) {
  engineCapture(target, above ?? captureStackTrace);
  const { stack } = target;
  Reflect.defineProperty(target, 'stack', { get: () => readStack(target, stack), set: writeStack });
};

// Frames are slow to collect, and a generated program prints none.
if (host.setting.isGenerated) errors.stackTraceLimit = 0;
