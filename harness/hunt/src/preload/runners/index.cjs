// Hears from node:test, mocha, jest and vitest when each test or hook begins and how it ends. Each
// runner is known by what it does once it is loaded, however it was started.
'use strict';

function listen() {
  require('./node-test.cjs').listen();
  require('./mocha.cjs').listen();
  require('./jest.cjs').listen();
  require('./vitest.cjs').listen();
}

module.exports = { listen };
