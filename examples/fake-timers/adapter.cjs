// Runs a program on @sinonjs/fake-timers: node adapter.cjs FILE [ARGS]
'use strict';

const FakeTimers = require('@sinonjs/fake-timers');
const { run, onSinonClock } = require('./driver/run.cjs');

// A fake nextTick would stop Node's own modules too.
const clock = FakeTimers.install({ toNotFake: ['nextTick', 'queueMicrotask'] });

run(onSinonClock(clock));
