const { test } = require('node:test');
const logName = (now) => `${now.toDateString()}.log`;
test('the log is named for today', () => {
  const now = new Date();
  require('assert').equal(logName(now), `${now.toDateString()}.log`);
});
