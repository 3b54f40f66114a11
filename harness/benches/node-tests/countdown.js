// Calls back once `dec()` has been called so many times, which must happen.
'use strict';

const assert = require('assert');
const { mustCall } = require('./index.js');

module.exports = class Countdown {
  constructor(count, callback) {
    this.remaining = count;
    this.callback = mustCall(callback);
  }

  dec() {
    assert(this.remaining > 0, 'the countdown is over');
    if (--this.remaining === 0) this.callback();
    return this.remaining;
  }
};
