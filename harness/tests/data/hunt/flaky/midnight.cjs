// The day is read twice, and may end in between.
const { test } = require('node:test');
const today = () => new Date().toDateString();
const logName = () => `${today()}.log`;
test('the log is named for today', () => require('assert').equal(logName(), `${today()}.log`));
