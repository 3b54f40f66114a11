require('node:test')('counts twice', async () => {
  require('assert').equal(await require('./count.cjs').countTwice(), 2);
});
