// Where the language's own objects reach outside the program, or differ from V8's.

Math.random = () => host.random();

const NativeDate = Date;
host.defineGlobal('Date', () => require('./clock.js').dateOver(NativeDate));

/** @type {(prototype: any, method: string) => void} */
function speakAsNode(prototype, method) {
  prototype[method] = function (/** @type {unknown[]} */ ...args) {
    return require('./locale.js').toLocale(method, this, args);
  };
}
for (const Class of [Number, BigInt, NativeDate]) speakAsNode(Class.prototype, 'toLocaleString');
speakAsNode(NativeDate.prototype, 'toLocaleDateString');
speakAsNode(NativeDate.prototype, 'toLocaleTimeString');

const { toString: dateText } = NativeDate.prototype;
const { toString: markedSource } = Function.prototype;
/** What `src/syntax/features/marks.rs` writes into a source. */
const MARKS = [
  /\(__touches\(\[".*?"\]\),|__touches\(\[".*?"\]\);|\/\*__touches\*\/\)/,
  /__looksInto\(\(|\/\*__looksInto\*\/\)\)/,
  /try \/\*__forAwaitThrew\*\/\{|\} catch \(error\) \{ __forAwaitThrew.*?\}/,
];

NativeDate.prototype.toString = function toString() {
  host.uses('a date as text');
  return dateText.call(this);
};

Function.prototype.toString = function toString() {
  const text = markedSource.call(this);
  const isOurs = host.isProxy(this) || Reflect.get(this, 'fileName')?.startsWith('node:');
  if (isOurs) host.uses('the source of a built-in');
  return text.includes('__') ? MARKS.reduce((left, mark) => left.split(mark).join(''), text) : text;
};

// A source shows only the name of a method, and an iterator's are named as an array's are.
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
for (const name of 'every filter find flatMap forEach includes join map reduce some'.split(' ')) {
  const helper = iterators[name];
  if (!helper) continue;
  iterators[name] = new Proxy(helper, {
    apply(_, self, args) {
      host.uses(`an iterator's ${name}()`);
      return Reflect.apply(helper, self, args);
    },
  });
}

/** @type {(cells: any, index: number, expected: unknown, timeout?: number) => any} */
Atomics.wait = (cells, index, expected, timeout = Infinity) => {
  if (Atomics.load(cells, index) !== expected) return 'not-equal';
  if (!(timeout < Infinity)) host.unsupported('Atomics.wait with no time-out');
  host.sleep(Math.max(0, Number(timeout)));
  return 'timed-out';
};

Atomics.waitAsync = () => host.unsupported('Atomics.waitAsync');

for (const name of '$1 $2 $3 $4 $5 $6 $7 $8 $9 input lastMatch leftContext rightContext'.split(
  ' ',
)) {
  Object.defineProperty(RegExp, name, { get: () => host.unsupported(`RegExp.${name}`) });
}

/** @type {[number, any, string][]} */
const ARRIVALS = [
  [15, Promise, 'any'],
  [12, Promise, 'allSettled'],
  [22, Promise, 'withResolvers'],
  [22, Array, 'fromAsync'],
  [23, Promise, 'try'],
];
for (const [major, owner, name] of ARRIVALS) if (host.node.major < major) delete owner[name];

if (host.broken.finallyIsQuick) {
  Promise.prototype.finally = function (callback) {
    /** @type {(pass: () => any) => any} */
    const after = (pass) => {
      const result = /** @type {any} */ (callback?.());
      return result?.then ? result.then(pass) : pass();
    };
    return this.then(
      (value) => after(() => value),
      (reason) =>
        after(() => {
          throw reason;
        }),
    );
  };
}
