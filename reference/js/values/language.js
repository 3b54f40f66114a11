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
