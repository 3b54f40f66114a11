const assert = require('assert');

const users = Array.from({ length: 60 }, () => Math.random().toString(36));
const isSampled = Math.random() < 0.001; // named
assert.ok(users.length > 0 && !isSampled);
