let last = Math.floor(Math.random() * 1000);
const number = () => ++last;
require('assert').notEqual(number(), number());
