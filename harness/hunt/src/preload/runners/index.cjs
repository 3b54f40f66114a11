// Hears from node:test, mocha, jest and vitest when each test or hook begins and how it ends. Each
// runner is known by what it does once it is loaded, however it was started.
'use strict';

function listen() {
  for (const runner of ['node-test', 'mocha', 'jest', 'vitest'])
    require(`./${runner}.cjs`).listen();
}

module.exports = { listen };
