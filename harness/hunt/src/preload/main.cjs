// Preloaded through NODE_OPTIONS into every Node process and worker of a hunted command. It starts
// the library, and listens to the test runner. It schedules nothing.
'use strict';

const { RUN_FOLDER, record, tell } = require('./channel.cjs');

if (RUN_FOLDER) {
  tell('begin');
  record({ event: 'process', script: process.argv[1] || '' });
  require('./runners/index.cjs').listen();
  if (process.env.LOOP_LITMUS_SITES) require('./sites/index.cjs').listen();
}
