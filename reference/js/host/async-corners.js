// QuickJS and V8 take different numbers of microtasks in a few corners of async generators. This
// notes when a program turns one, and is loaded only for a program that could.

const generators = Object.getPrototypeOf(async function* () {}).prototype;
/** @type {WeakMap<object, Promise<unknown>>} */
const lastRequests = new WeakMap();

for (const name of ['next', 'return', 'throw']) {
  const request = generators[name];
  generators[name] = {
    /** @param {unknown} value */
    [name](value) {
      const last = lastRequests.get(this);
      if (last && host.promiseState(last)[0] === 'pending')
        host.uses('a request queued at an async generator');
      if (name !== 'next' && Object(value) === value)
        host.uses(`an async generator's ${name}() of an object`);
      const promise = request.call(this, value);
      if (Object(this) === this) lastRequests.set(this, promise);
      return promise;
    },
  }[name];
}
