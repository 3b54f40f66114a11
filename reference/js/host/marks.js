// What `src/syntax/features` writes into a program's source. It is loaded only if there is any.

const { looksInto } = require('./reflection.js');

/** @param {string[]} features */
function touches(features) {
  for (let i = 0; i < features.length; i++) host.uses(features[i]);
}

const forAwaitThrew = () =>
  host.doubt('async-iteration', 'a throw out of `for await`, where our engine and V8 differ');

Object.defineProperties(globalThis, {
  __touches: { value: touches },
  __looksInto: { value: looksInto },
  __forAwaitThrew: { value: forAwaitThrew },
});
