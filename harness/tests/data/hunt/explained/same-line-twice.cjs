// Another draw comes between the two that must differ.
const assert = require('assert');

const name = () => Math.random().toString(36);
const shard = () => Math.floor(Math.random() * 1000); // named
const [first, second] = [1, 2].map(() => ({ name: name(), shard: shard() }));
assert.notEqual(first.shard, second.shard);
