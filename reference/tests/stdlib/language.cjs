// The everyday language: whatever `src/examined/language.txt` lists and no case uses.
const log = console.log;

outer: for (let i = 0; i < 3; i++) {
  let j = 0;
  do {
    if (j === 1) continue outer;
    switch (i) {
      case 1: log('one');
      case 2: log('one or two'); break;
      default: log('other');
    }
  } while (++j < 3);
}
let [a, b = 2, , ...rest] = [1, undefined, 3, 4, 5];
[a, b] = [b, a];
while (rest.length > 1) rest.length = 1;
log(a, b, rest.join(), rest?.[3]?.x ?? 'none', (a++, a ** 2), `${2n ** 64n}`, a > b ? 'more' : 'less');

function describe() { 'use strict'; return `${this.who} ${arguments.length} ${arguments[0]}`; }
log(describe.call({ who: 'a' }, 1), describe.apply({ who: 'b' }, [2, 3]), describe.bind({ who: 'c' }, 4)());

class Counter {
  static made = 0;
  #count = 0;
  constructor() { Counter.made++; }
  get count() { return this.#count; }
  set count(to) { this.#count = to; }
  *[Symbol.iterator]() { try { yield* [1, 2]; yield this.count; } finally { log('closed'); } }
}
class Doubled extends Counter { get count() { return 2 * super.count + 1; } }
log([...new Doubled()].join(), Counter.made);
const steps = new Counter()[Symbol.iterator]();
log(steps.next().value, steps.return(7).done);

log(Boolean(''), Number('0x1f'), String(Symbol('s')), isNaN('a'), parseFloat('1.5e1x'), parseInt('12px'));
log(Number.isInteger(2.0), Number.isNaN(NaN), 1 / Infinity, (1.005).toFixed(2), (2.5).toFixed(0), 1e21, 0.1 + 0.2);
log(Math.abs(-1), Math.ceil(1.1), Math.floor(-1.1), Math.min(), Math.round(-2.5), Math.sqrt(2), Math.trunc(-1.9));

const list = Array.from([0, 0, 0, 0], (_, i) => i).concat(Array(1).fill(9), new Array(2).fill(7));
log(list.every(Boolean), list.some(Boolean), list.find((n) => n > 2), list.findIndex((n) => n > 9));
log(list.pop(), list.unshift(5), list.reverse().reduce((all, n) => `${all}${n}`), list.at(-1));
log([1, [2, [3]]].flat().length, list.flatMap((n) => [n, n]).length);
const text = ' Event loop ';
log(text.trim().padStart(12, '*').padEnd(13), text.charAt(1), text.charCodeAt(2), text.substring(6, 1));
log(text.toLowerCase(), text.toUpperCase(), /^\s+e/i.test(text), text.replace(/(o+)/g, '<$1>'));

const [map, set, weak] = [new Map([['a', 1]]), new Set([1, 1]), new WeakMap()];
set.add(2).delete(1);
log([...map.set('b', 2).keys(), ...map.values(), ...set.entries()].join(), weak.set(map, 1).has(map));
map.clear();
const frozen = Object.freeze(Object.fromEntries([['z', 1], ['2', 2], ['1', 3]]));
for (const key in frozen) log(key, key in frozen, map.size);
log(Object.values(frozen).join(), Object.is(0, -0), JSON.parse('[1, {"b": null}]').length, list.constructor.name);

({ a, c: b } = { a: Math.pow(2, 10), c: Number.MAX_SAFE_INTEGER });
log(a, b, [10, 9, 1].sort().join(), [10, 9, 1].sort((x, y) => x - y).join(), 'a.b.'.replaceAll('.', '$&!'));

class Failure extends Error {}
const failure = new Failure('failed');
failure.name = 'Failure';
failure.code = 'E_FAILED';
log(`${failure}`, failure.code, Error('plain').message, failure instanceof TypeError);
function Old() {}
Old.prototype.kind = 'old';
log(new Old().kind);
const start = new Date(0);
log(start.getTime(), start.toISOString(), performance.now() >= 0);

const source = { [Symbol.asyncIterator]: () => ({ left: 2, async next() { return this.left-- ? ['v'].values().next() : [].values().next(); } }) };
(async () => {
  for await (const value of source) log(value);
  log((await Promise.allSettled([1, Promise.reject(2)])).map((it) => it.status).join());
})();
let chain = Promise.resolve();
for (let i = 1; i <= 8; i++) chain = chain.then(() => log('link', i));

// Node 20 lacks this, and makes the same promises by hand.
if (Promise.withResolvers) {
  const [kept, broken] = [Promise.withResolvers(), Promise.withResolvers()];
  kept.promise.catch(() => log('broken'));
  broken.reject();
  kept.resolve(broken.promise);
} else {
  new Promise((resolve) => resolve(Promise.reject())).catch(() => log('broken'));
}
