// QuickJS and V8 take different numbers of microtasks in a few corners of async iteration. This
// notes when a program turns one, and is loaded only for a program that could.

/** @param {string} corner */
const note = (corner) => host.doubt('async-iteration', `${corner}, where our engine and V8 differ`);

/** `src/syntax/loops.rs` has each `for await` call this if it ends by a throw. */
Object.defineProperty(globalThis, '__forAwaitThrew', {
  value: () => note('a throw out of a `for await` loop'),
});

const generators = Object.getPrototypeOf(async function* () {}).prototype;
/** @type {WeakMap<object, Promise<unknown>>} */
const lastRequests = new WeakMap();
let delegates = false;

for (const name of ['next', 'return', 'throw']) {
  const request = generators[name];
  generators[name] = {
    /** @param {unknown} value */
    [name](value) {
      const last = lastRequests.get(this);
      if (last && host.promiseState(last)[0] === 'pending')
        note('requests queued at an async generator');
      if (delegates && name !== 'next')
        note(`${name}() of an async generator that may be in \`yield*\``);
      const promise = request.call(this, value);
      if (Object(this) === this) lastRequests.set(this, promise);
      return promise;
    },
  }[name];
}

const { fromAsync } = Array;
if (fromAsync) {
  /** @type {(this: unknown, ...args: any[]) => any} */
  Array.fromAsync = function (...args) {
    note('Array.fromAsync');
    return Reflect.apply(fromAsync, this, args);
  };
}

/** @param {boolean} hasYieldStar whether the file that is being loaded has one */
module.exports = (hasYieldStar) => void (delegates ||= hasYieldStar);
