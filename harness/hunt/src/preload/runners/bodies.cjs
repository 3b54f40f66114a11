// For runners that show nothing of their insides: stands between them and the functions of tests
// and hooks. What a runner finds by itself, such as a time-out, is read from what it prints
// (`heard/printed.rs`).
'use strict';

const { apply } = Reflect;

/** @typedef {(failure?: { error: unknown }) => void} OnEnd */

/**
 * Calls a body, and tells once how it ended. The runner gets what the body gave.
 * @param {Function} body
 * @param {unknown} receiver
 * @param {any[]} parameters
 * @param {OnEnd} onEnd
 * @param {boolean} [takesDone] Whether it ends by calling its last parameter.
 */
function follow(body, receiver, parameters, onEnd, takesDone) {
  let hasEnded = false;
  /** @type {OnEnd} */
  const end = (failure) => {
    if (!hasEnded) onEnd(failure);
    hasEnded = true;
  };
  const fail = (/** @type {unknown} */ error) => end({ error });
  if (takesDone) {
    const done = parameters.pop();
    parameters.push((/** @type {unknown} */ error) => {
      end(error ? { error } : undefined);
      return done(error);
    });
  }
  try {
    const result = apply(body, receiver, parameters);
    if (result instanceof Promise) result.then(() => takesDone || end(), fail);
    else if (!takesDone) end();
    return result;
  } catch (error) {
    fail(error);
    throw error;
  }
}

/**
 * A function with the name and the length of `body`, by which runners go.
 * @param {Function} body
 * @param {(receiver: unknown, parameters: any[]) => unknown} run
 */
const standIn = (body, run) =>
  new Proxy(body, { apply: (_, receiver, parameters) => run(receiver, parameters) });

module.exports = { follow, standIn };
