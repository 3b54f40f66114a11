// The arguments for which a built-in is known to do as Node's does, errors included. Any others
// are unsupported: Node's checks differ by function and by version, and a guess could convict it.
//
// A signature is a list of parameters, such as `string count? encoding|null?`. `?` allows
// `undefined`, `$` at the end allows no further argument, and `;` parts alternatives.

const { getPrototypeOf } = Object;
const ENCODING = /^(utf-?8|utf-?16le|ucs-?2|latin1|binary|ascii|hex|base64(url)?)$/i;

/** @param {any} value */
const isPlain = (value) =>
  typeof value === 'object' &&
  value !== null &&
  [Object.prototype, null].includes(getPrototypeOf(value));

/** The options that mean the same wherever Node takes them, and what each may be. */
const OPTIONS = new Map(
  Object.entries({
    boolean:
      'all bigint captureRejections capture disableEntropyCache flush force once recursive throwIfNoEntry verbatim withFileTypes',
    count:
      'N blockSize cost highWaterMark length lowWaterMark maxRetries maxmem mode offset p parallelization r retryDelay',
    'encoding|null': 'encoding',
    'count|null': 'position',
    array: 'close transfer',
    string: 'base code dir ext flag name root',
    signal: 'signal',
  }).flatMap(([kinds, names]) => names.split(' ').map((name) => [name, `${kinds}?`])),
);

/** @type {(entry: [string, unknown]) => boolean} */
function isGoodOption([name, value]) {
  host.uses(`the option ${name}`);
  return fits([value], OPTIONS.get(name) ?? 'any');
}

/** @type {Record<string, (value: any) => boolean>} */
const KINDS = {
  any: () => true,
  array: Array.isArray,
  arrayBuffer: (value) =>
    value instanceof ArrayBuffer || value?.[Symbol.toStringTag] === 'SharedArrayBuffer',
  bigint: (value) => typeof value === 'bigint',
  boolean: (value) => typeof value === 'boolean',
  bytes: (value) => value instanceof Uint8Array,
  count: (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 31,
  emitter: (value) => typeof value?.on === 'function',
  encoding: (value) => typeof value === 'string' && ENCODING.test(value),
  error: (value) => value instanceof Error,
  function: (value) => typeof value === 'function',
  integer: (value) => Number.isInteger(value) && Math.abs(value) < 2 ** 31,
  name: (value) => typeof value === 'string' || typeof value === 'symbol',
  null: (value) => value === null,
  number: (value) => typeof value === 'number',
  object: (value) => typeof value === 'object' && value !== null,
  options: (value) => isPlain(value) && Object.entries(value).every(isGoodOption),
  path: (value) =>
    typeof value === 'string' || value instanceof Uint8Array || value?.protocol === 'file:',
  regexp: (value) => value instanceof RegExp,
  signal: (value) => value?.[Symbol.toStringTag] === 'AbortSignal',
  size: (value) => Number.isSafeInteger(value) && value >= 0,
  string: (value) => typeof value === 'string',
  target: (value) => typeof value?.addEventListener === 'function',
  text: (value) => typeof value === 'string' && value !== '',
  view: ArrayBuffer.isView,
  /** What a slip in a script passes where a path, data or a descriptor belongs. */
  wrong: (value) => value === undefined || value === null || isPlain(value),
};

/** @typedef {(args: unknown[]) => boolean} Test */

/** @type {Map<string, Test>} */
const tests = new Map();

/** @type {(parameter: string, index: number) => Test} */
function parameterTest(parameter, index) {
  if (parameter === '$') return (args) => args.length <= index;
  const isOptional = parameter.endsWith('?');
  const kinds = parameter
    .replace('?', '')
    .split('|')
    .map((name) => KINDS[name]);
  return (args) =>
    (isOptional && args[index] === undefined) ||
    (index < args.length && kinds.some((isKind) => isKind(args[index])));
}

/** @type {(args: unknown[], signatures: string) => boolean} */
function fits(args, signatures) {
  let test = tests.get(signatures);
  if (!test) {
    const all = signatures.split(';').map((one) => one.trim().split(' ').map(parameterTest));
    tests.set(
      signatures,
      (test = (given) => all.some((one) => one.every((holds) => holds(given)))),
    );
  }
  return test(args);
}

/** @param {unknown} value */
const kindOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

/** @type {(what: string, args: unknown[]) => never} */
const refuse = (what, args) =>
  host.unsupported(`${what} with these arguments (${args.map(kindOf).join(', ')})`);

/** @type {(what: string, args: unknown[], signatures: string) => void} */
function expect(what, args, signatures) {
  if (!fits(args, signatures)) refuse(what, args);
}

/**
 * Makes functions or classes of `target` unsupported for arguments that fit no signature of theirs.
 * @template {object} T
 * @param {T} target
 * @param {string} owner the target's name in messages; empty for globals
 * @param {Record<string, string>} table signatures by name; several names may share a key
 * @returns {T}
 */
function signed(target, owner, table) {
  for (const [names, signatures] of Object.entries(table)) {
    for (const name of names.split(' ')) {
      const original = /** @type {any} */ (target)[name];
      if (!original) continue;
      const what = owner ? `${owner}.${name}` : name;
      /** @type {ProxyHandler<any>} */
      const handler = {
        apply(_, self, args) {
          expect(what, args, signatures);
          return Reflect.apply(original, self, args);
        },
        construct(_, args, newTarget) {
          expect(what, args, signatures);
          return Reflect.construct(original, args, newTarget);
        },
      };
      Reflect.set(target, name, new Proxy(original, handler));
    }
  }
  return target;
}

module.exports = { expect, fits, refuse, signed };
