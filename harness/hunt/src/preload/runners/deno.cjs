// `deno test`, and so `node:test` and `@std/testing/bdd` there, which are built on `Deno.test`.
'use strict';

const { tell } = require('../channel.cjs');
const { around, before } = require('../intercept.cjs');
const { follow, standIn } = require('./bodies.cjs');
const journal = require('./journal.cjs');
const { isLeftOut } = require('./selection.cjs');

const RUNNER = 'deno test';
const { Deno } = /** @type {any} */ (globalThis);
const [, file] = process.argv;
const name = journal.namer();

/** @type {(context: any) => string[]} */
const pathOf = (context) => (context ? [...pathOf(context.parent), context.name] : []);

/** A test or a step, whose context is its last parameter. @param {Function} body */
function asTest(body) {
  return standIn(body, (receiver, parameters) => {
    const context = parameters.at(-1);
    const id = name(file, pathOf(context));
    if (isLeftOut(id)) return undefined;
    before(context, 'step', wrapBodies);
    journal.beginTest(id);
    return follow(body, receiver, parameters, (failure) => {
      if (failure) journal.fail(id, failure.error);
      journal.end(id, failure ? 'failed' : 'passed');
    });
  });
}

/** @type {(receiver: unknown, parameters: any[]) => void} */
function wrapBodies(_, parameters) {
  parameters.forEach((given, place) => {
    if (typeof given === 'function') parameters[place] = asTest(given);
    else if (typeof given?.fn === 'function')
      parameters[place] = { ...given, fn: asTest(given.fn) };
  });
}

/** Deno does not tell a hook which test it is for, so each stands for itself. @param {string} hook */
function listenToHooks(hook) {
  before(Deno.test, hook, (_, parameters) => {
    const [body] = parameters;
    if (typeof body !== 'function') return;
    parameters[0] = standIn(body, (receiver, given) => {
      const id = journal.beginSuiteHook({ file }, hook);
      return follow(body, receiver, given, (failure) => {
        if (failure) journal.fail(id, failure.error);
        journal.endHook();
      });
    });
  });
}

function listen() {
  // Under any other subcommand, `Deno.test` does nothing.
  if (!Deno[Deno.internal].core.ops.op_register_test) return;
  journal.open(RUNNER, file);
  // What Deno does from then on, such as writing coverage, is no test's. No test's scope is even.
  addEventListener('unload', () => tell('scope 2'));
  for (const owner of [Deno.test, Deno.test.only]) {
    around(owner, 'each', (call) => {
      const made = { declare: call() };
      before(made, 'declare', wrapBodies);
      return made.declare;
    });
  }
  for (const hook of ['beforeAll', 'beforeEach', 'afterEach', 'afterAll']) listenToHooks(hook);
  before(Deno.test, 'only', wrapBodies);
  before(Deno, 'test', wrapBodies);
}

module.exports = { listen };
