// 200 small tests with two hooks each, for mocha.
const fs = require('fs').promises;

beforeEach(() => fs.readFile(__filename));
afterEach(() => fs.readFile(__filename));
for (let i = 0; i < 200; i++) it(`correct ${i}`, () => fs.readFile(__filename));
