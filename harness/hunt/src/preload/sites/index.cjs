// Records which line of the user's started each operation, and when its callbacks run
// (`explain/activity.rs`). That takes a stack for each, so it is done only to explain a failure.
'use strict';

let isListening = false;

function listen() {
  isListening = true;
  require('./source-maps.cjs').watchSourceMaps();
  for (const part of ['resources', 'sockets', 'emitters', 'acts'])
    require(`./${part}.cjs`).listen();
  require('module').syncBuiltinESMExports();
}

/**
 * Records the user's call that is under way, if sites are being recorded.
 * @param {'draw'} kind
 * @param {string} name
 */
function mark(kind, name) {
  if (isListening) require('./calls.cjs').act(kind, name);
}

module.exports = { listen, mark };
