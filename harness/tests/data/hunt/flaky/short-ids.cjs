// Two orders get the same number once in 1,000 times.
const number = () => Math.floor(Math.random() * 1000);
require('assert').notEqual(number(), number());
