const assert = require('assert');
const loop = () => { const value = { list: [] }; value.list.push(value); return value; };
const pairs = [
  [1, '1'], [NaN, NaN], [0, -0], [null, undefined], [[1, 2], [1, 2]], [[1], ['1']], [[, 1], [undefined, 1]],
  [{ a: 1 }, { a: 1, b: undefined }], [{}, []], [{}, Object.create(null)], [loop(), loop()],
  [new Set([1, { a: 1 }]), new Set([{ a: 1 }, 1])], [new Map([[1, 2]]), new Map([[1, 3]])],
  [new Date(1), new Date(2)], [/a/g, /a/g], [new Error('a'), new Error('b')],
  [Buffer.from('a'), Buffer.from('a')], [Buffer.from('a'), Uint8Array.of(97)], [Object(1), Object(2)],
];
function outcome(run) {
  try {
    run();
    return 'passes';
  } catch (error) {
    return `${error.name} ${error.code}`;
  }
}
for (const [a, b] of pairs) {
  const names = ['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual', 'notDeepStrictEqual'];
  console.log(names.map((name) => outcome(() => assert[name](a, b)) === 'passes').join(' '));
}
const fails = () => { throw Object.assign(new TypeError('bad thing'), { code: 'E' }); };
for (const expected of [TypeError, RangeError, /bad/, /good/, { code: 'E', message: /thing/ }, { code: 'F' }, (e) => e.code === 'E']) {
  console.log(outcome(() => assert.throws(fails, expected)));
}
for (const run of [
  () => assert(false, 'mine'), () => assert.strict.equal(1, 2), () => assert.equal(1, 2), () => assert.fail(),
  () => assert.throws(() => {}, TypeError), () => assert.doesNotThrow(fails), () => assert.ifError(new Error('e')),
  () => assert.match('a', /b/), () => assert.notStrictEqual(1, 1), () => assert.ok(0, new RangeError('own')),
]) {
  try {
    run();
  } catch (error) {
    console.log(error instanceof assert.AssertionError, error.operator, JSON.stringify(error.message));
  }
}
