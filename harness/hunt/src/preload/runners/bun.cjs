// `bun test`. Its functions are put in place of those of `bun:test`, which the globals are too.
'use strict';

const { follow, standIn } = require('./bodies.cjs');
const journal = require('./journal.cjs');
const { isLeftOut } = require('./selection.cjs');

const RUNNER = 'bun test';
const { Bun } = /** @type {any} */ (globalThis);
const { apply } = Reflect;

/** @typedef {import('./journal.cjs').Id} Id */
/** @typedef {(declare: Function, words: string[], parameters: any[], body: number) => Function} Wrap */

const name = journal.namer();
/** The suite whose tests are being declared. @type {string[]} */
let suite = [];
/** By the names that Bun knows them by as they run. @type {Map<string, Id[]>} */
const declared = new Map();
/** @type {Map<string, string[]>} */
const suites = new Map();
/** The test whose hooks are running. @type {Id | undefined} */
let current;
/** @type {Map<Id, 'running' | 'passed' | 'failed'>} */
const states = new Map();
/** @type {any} */
let runner;

/** @type {(path: string[]) => string} */
const keyOf = (path) => `${Bun.main}\n${path.join(' ')}`;
/** @type {(title: any) => string} */
const textOf = (title) => (typeof title === 'function' ? title.name : String(title));

/** Bun does not tell while tests run at once. Those of `each` get their names only now. */
function aboutToRun() {
  const said = runner.expect.getState?.().currentTestName;
  if (!said) return undefined;
  const key = keyOf([said]);
  const known = declared.get(key);
  const next = known?.find((id) => !states.has(id)) ?? known?.at(-1);
  if (next) return next;
  const [, path = []] = [...suites].findLast(([prefix]) => key.startsWith(`${prefix} `)) ?? [];
  return name(Bun.main, [...path, said.slice(path.map((title) => `${title} `).join('').length)]);
}

/** @param {Id} id */
function begin(id) {
  if (states.get(id) === 'failed') journal.retry(id);
  states.set(id, 'running');
  journal.beginTest(id);
}

/** @type {(id: Id, outcome: 'passed' | 'failed') => void} */
function end(id, outcome) {
  if (states.get(id) !== 'running') return;
  states.set(id, outcome);
  journal.end(id, outcome);
}

/** @type {(body: Function, parameters: any[]) => boolean} */
const takesDone = (body, parameters) =>
  body.length >= parameters.length && typeof parameters.at(-1) === 'function';

/** @type {Wrap} */
function declareTest(declare, words, parameters, place) {
  const [body, path] = [parameters[place], [...suite, textOf(parameters[0])]];
  const own = words.includes('each') || words.includes('for') ? undefined : name(Bun.main, path);
  // With no `only` left, the tests that it kept from running would run.
  if (own && isLeftOut(own) && !words.includes('only')) return runner.skip;
  if (own && words.includes('skip')) journal.end(own, 'skipped');
  if (own) declared.set(keyOf(path), [...(declared.get(keyOf(path)) ?? []), own]);
  const isMeantToFail = words.some((word) => /^(fail|todo)/.test(word));
  parameters[place] = standIn(body, (receiver, given) => {
    const id = own ?? current ?? name(Bun.main, path);
    const isDone = takesDone(body, given);
    if (isLeftOut(id) && !isMeantToFail) return isDone ? given.at(-1)() : undefined;
    begin(id);
    /** @type {import('./bodies.cjs').OnEnd} */
    const onEnd = (failure) => {
      const hasFailed = failure && !isMeantToFail && states.get(id) === 'running';
      if (hasFailed) journal.fail(id, failure.error);
      end(id, hasFailed ? 'failed' : 'passed');
    };
    return follow(body, receiver, given, onEnd, isDone);
  });
  return declare;
}

/** Bun calls the function of a suite later, when that of the one before has ended. @type {Wrap} */
function declareSuite(declare, _, parameters, place) {
  const body = parameters[place];
  const path = place > 0 ? [...suite, textOf(parameters[0])] : suite;
  parameters[place] = standIn(body, (receiver, given) => {
    const outer = suite;
    suites.set(keyOf((suite = path)), path);
    return follow(body, receiver, given, () => (suite = outer));
  });
  return declare;
}

/** @type {Wrap} */
function declareHook(declare, [hook], parameters, place) {
  const body = parameters[place];
  const owner = { file: Bun.main, name: suite.join(journal.SEPARATOR) };
  const label = { ...owner, name: `${owner.name} ${hook}` };
  parameters[place] = standIn(body, (receiver, given) => {
    let id = hook.endsWith('Each') ? current : undefined;
    if (id) journal.beginTestHook(id, hook, label);
    else id = journal.beginSuiteHook(owner, hook);
    /** @type {import('./bodies.cjs').OnEnd} */
    const onEnd = (failure) => {
      if (failure) journal.fail(id, failure.error);
      journal.endHook();
    };
    return follow(body, receiver, given, onEnd, takesDone(body, given));
  });
  return declare;
}

/** @type {Record<string, Wrap>} */
const WRAPS = {
  test: declareTest,
  it: declareTest,
  describe: declareSuite,
  beforeAll: declareHook,
  beforeEach: declareHook,
  afterEach: declareHook,
  afterAll: declareHook,
};

/**
 * Follows a chain such as `test.concurrent.each(rows)` to the call that is given a function.
 * @param {any} real
 * @param {string[]} words
 * @param {unknown} [owner]
 * @returns {Function}
 */
function chained(real, words, owner) {
  return new Proxy(real, {
    get(_, word) {
      const value = real[word];
      const isLink = typeof value === 'function' && typeof word === 'string' && !(word in apply);
      return isLink ? chained(value, word in WRAPS ? [word] : [...words, word], real) : value;
    },
    apply(_, __, parameters) {
      const place = parameters.findLastIndex((given) => typeof given === 'function');
      const isDeclaration = place > 0 || (place === 0 && WRAPS[words[0]] !== declareTest);
      const declare = isDeclaration ? WRAPS[words[0]](real, words, parameters, place) : real;
      const result = apply(declare, owner, parameters);
      return typeof result === 'function' ? chained(result, words) : result;
    },
  });
}

function listen() {
  const exported = Bun.jest(Bun.main);
  runner = { expect: exported.expect, skip: exported.test.skip };
  try {
    // These also hear a test that was declared in some other way, as through `node:test`.
    exported.beforeEach(() => {
      current = aboutToRun();
      if (current && !declared.has(keyOf([runner.expect.getState().currentTestName])))
        begin(current);
    });
    exported.afterEach(() => {
      if (current) end(current, 'passed');
      current = undefined;
    });
  } catch {
    // It is not `bun test`.
    return;
  }
  journal.open(RUNNER);
  for (const word of Object.keys(WRAPS)) exported[word] = chained(exported[word], [word]);
}

module.exports = { listen };
