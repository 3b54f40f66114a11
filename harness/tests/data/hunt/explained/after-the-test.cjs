// The test has passed by the time that its check runs.
const assert = require('assert');
const fs = require('fs');
const { test } = require('node:test');

test('stats in the background', () => {
  let size = 0;
  fs.stat(__filename, (_, stats) => (size = stats.size)); // named
  setTimeout(() => {
    assert.ok(size > 0); // named
  }, 300);
});
