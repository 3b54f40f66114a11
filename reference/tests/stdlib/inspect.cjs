const { inspect } = require('util');
const range = (length, item = (i) => i) => Array.from({ length }, (_, i) => item(i));
class Base {}
class Point extends Base { x = 1; y = 2; }
const loop = { list: [] };
loop.list.push(loop);
const rejected = Promise.reject(3);
rejected.catch(() => {});
const bare = (error) => Object.assign(error, { stack: `${error.name}: ${error.message}` });
const values = [
  [], {}, [[]], [1, , , 4], new Array(5), Object.assign([1], { key: 'v' }),
  range(7), range(26), range(120), range(30, (i) => i * 1234), range(12, (i) => `item ${i}`),
  range(9, (i) => 'timeout'.repeat(i % 3)), range(8, (i) => ({ i })), range(7, (i) => [i, i]),
  ['start', 'end', 'nextTick', 'promise', 'timeout', 'immediate'],
  ['start', 'end', 'nextTick', 'promise', 'timeout', 'immediate', 'close'],
  { a: { b: { c: { d: 1 } } } }, [[[[1]]]], { a: { b: { c: {}, d: [] } } },
  { 'a-b': 1, $c: 2, 3: 4, _ok: 5 },
  { text: 'x'.repeat(63) }, { text: 'x'.repeat(64) }, { text: 'x'.repeat(59) }, { text: 'x'.repeat(60) },
  { lines: `${'long '.repeat(16)}\nsecond` },
  ["it's", 'say "it\'s"', '\'"`', 'tab\t\x01\x7f\\', 'é😀', '\ud800'],
  { get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} },
  new Point(), Point, Base, new Base(), Object.create(null), Object.assign(Object.create(null), { a: 1 }),
  [function named() {}, () => {}, async function slow() {}, function* steps() {}],
  Object.assign(function withKey() {}, { key: 1 }),
  new Map(), new Map([['a', { b: 1 }], [{}, 2]]), new Set([1, 'two']), new WeakSet(),
  new (class List extends Array {})(2).fill(0), new (class Table extends Map {})([[1, 2]]),
  [new Date(0), new Date(NaN), /a\/b/gi], [new Number(-0), new String('ab'), Object(1n)],
  [Promise.resolve({ a: 1 }), new Promise(() => {}), rejected], loop,
  Buffer.from('hello'), Buffer.alloc(60), { bytes: new Uint8Array(3) },
  { [Symbol.toStringTag]: undefined }.a, (function* () {})(), Math.max,
  [{ status: 'fulfilled', value: 1 }, { status: 'rejected', reason: 'a rather long reason' }],
  bare(new RangeError('bare')), { error: bare(Object.assign(new Error('coded'), { code: 'E' })) },
  bare(new Error('outer', { cause: 'inner' })),
  { nested: { [inspect.custom]: (depth) => `custom\n${depth}` } }, { [inspect.custom]: () => ({ other: 1 }) },
  new AbortController(),
];
for (const value of values) console.log(value);
console.log(inspect('text'), inspect({ a: { b: { c: { d: 1 } } } }, { depth: null }));
console.log(inspect({ b: 1, a: [2] }, { compact: false, sorted: true }));
console.log(inspect(range(5), { maxArrayLength: 2 }), inspect({ a: {b: 1} }, false, 0));
class TimeoutError extends Error {}
for (const error of [new TypeError('thrown'), new TimeoutError('late'), Object.assign(new Error('x'), { code: 1 })]) {
  console.log(inspect(error).replace(/\n +at .*?( \{)?$/gm, '$1'));
}
