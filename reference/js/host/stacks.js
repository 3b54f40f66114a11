// Errors' stacks and commonest messages, as V8 words them.

/** @type {any} */
const errors = Error;
const { isGenerated } = host.setting;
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

const ENGINE_KINDS = [RangeError, ReferenceError, SyntaxError, TypeError, URIError].map(
  (Kind) => Kind.prototype,
);

/**
 * An error of the engine's own is worded otherwise in V8, which need not even raise it. The APIs'
 * checks of arguments are raised as Node's are, but have our words.
 * @param {Error} error
 * @param {any[]} frames
 */
function noteWhoRaised({ name, message }, frames) {
  const frame = frames.find((each) => !each.isNative());
  const file = frame?.getFileName();
  if (file?.startsWith('node:')) {
    if (message) require('./wording.js').remembered(message);
  } else if (/^Cannot (read|set) propert/.test(message)) {
    host.uses('a member of null or undefined');
  } else {
    const site = file && { file, line: frame.getLineNumber() };
    const line = site && host.readSource(file)?.split('\n')[site.line - 1];
    // The program's own error is made on a line that has its kind, and one end of its message.
    const ends = [message.slice(0, 8), message.slice(-8)];
    const isOwn = line?.includes(`${name}(`) && ends.some((end) => line.includes(end));
    if (!isOwn) host.uses(`a ${name} that the engine raises`, site);
  }
}

/** @param {any} frame */
function frameLine(frame) {
  const place = `${frame.getFileName()}:${frame.getLineNumber()}:${frame.getColumnNumber()}`;
  return `\n    at ${frame.getFunctionName() ?? '<anonymous>'} (${frame.isNative() ? 'native' : place})`;
}

errors.prepareStackTrace = (/** @type {any} */ error, /** @type {any[]} */ frames) => {
  if (Object(error) === error) firstHeadings.set(error, '');
  noteOwnFault(String(error?.message), frames[0]?.getFileName());
  if (error instanceof TypeError) reword(error);
  const isEngineKind = errors.isError(error) && ENGINE_KINDS.includes(Object.getPrototypeOf(error));
  if (isEngineKind && !isGenerated) noteWhoRaised(error, frames);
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

// The error of `Promise.any` is the only one that the engine makes with no stack and no message.
Object.defineProperty(AggregateError.prototype, 'message', {
  get() {
    return errors.isError(this) && !firstHeadings.has(this) ? 'All promises were rejected' : '';
  },
  set(value) {
    Reflect.defineProperty(this, 'message', { value, configurable: true, writable: true });
  },
});

const engineCapture = errors.captureStackTrace;
/** @type {(target: any, above?: Function) => void} */
errors.captureStackTrace = function captureStackTrace(target, above) {
  engineCapture(target, above ?? captureStackTrace);
  const { stack } = target;
  Reflect.defineProperty(target, 'stack', { get: () => readStack(target, stack), set: writeStack });
};

// Frames are slow to collect, and a generated program prints none.
if (isGenerated) errors.stackTraceLimit = 0;
