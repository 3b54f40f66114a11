// Records which line of the user's started each operation, and when its callbacks run
// (`explain/activity.rs`). That takes a stack for each, so it is done only to explain a failure.
'use strict';

let isListening = false;

function listen() {
  isListening = true;
  const isNode = !('Bun' in globalThis || 'Deno' in globalThis);
  if (isNode) require('./source-maps.cjs').watchSourceMaps();
  const parts = isNode
    ? ['resources', 'sockets', 'emitters', 'acts']
    : ['emitters', 'operations', 'acts'];
  for (const part of parts) require(`./${part}.cjs`).listen();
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
