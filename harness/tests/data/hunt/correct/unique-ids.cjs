// Each pair differs, but for a chance that nobody will ever see.
const crypto = require('crypto'), { notEqual } = require('assert');
const makers = [crypto.randomUUID, () => crypto.randomBytes(4).toString('hex'), () => Math.random().toString(36).slice(2, 8), () => crypto.randomInt(1e9)];
for (const make of makers) notEqual(make(), make());
