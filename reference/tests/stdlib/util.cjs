const util = require('util');
const samples = [new Map(), new Date(), /a/, Promise.resolve(), new Error(), Object(1), Buffer.alloc(1), async () => {}, { then() {} }, Object.create(Map.prototype)];
const tests = ['isMap', 'isDate', 'isRegExp', 'isPromise', 'isNativeError', 'isBoxedPrimitive', 'isUint8Array', 'isAsyncFunction'];
for (const sample of samples) console.log(tests.filter((name) => util.types[name](sample)).join() || 'none');

const original = { when: new Date(0), map: new Map([[1, { a: [1, , 3] }]]), bytes: Buffer.alloc(2), point: new (class Point { x = 1; })() };
original.self = original;
const copy = structuredClone(original);
console.log(copy, copy.map !== original.map, structuredClone(new RangeError('r')).name);
try {
  structuredClone({ symbol: Symbol('s') });
} catch (error) {
  console.log(error.name, error.message);
}

process.removeAllListeners('warning').on('warning', (warning) => console.log(warning.name, warning.message));
const old = util.deprecate(() => 'result', 'do not');
console.log(old(), old(), util.format('%s:%d', 'a', 1, [2]), util.stripVTControlCharacters('\x1b[31mred\x1b[0m'));
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code));
const custom = Object.assign(() => {}, { [util.promisify.custom]: () => 'custom' });
console.log(util.promisify(custom)(), util.promisify(function named(a, b) {}).name);
