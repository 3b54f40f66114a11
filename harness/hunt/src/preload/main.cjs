// The library makes every Node process and worker of a hunted command load this first. It listens
// to the test runner, and starts the steering. It schedules nothing.
'use strict';

const { isListening, isSteered, record, tell, wantsSites } = require('./channel.cjs');

if (isListening) {
  record({ event: 'process', script: process.argv[1] || '' });
  require('./workers.cjs').follow();
  require('./runners/index.cjs').listen();
  if (isSteered) require('./random.cjs').listen();
  if (wantsSites) require('./sites/index.cjs').listen();
  // Last, so that nothing above is a point.
  tell('begin');
}
