/* litmus
version = 1
title = "There are several task queues, so a message and a timeout come in either order"
rules = ["task-queue-choice"]
source = "The second document: an event loop has one or more task queues"
needs = ["dom"]

[[order]]
lines = ["timeout", "message"]
seen = ["chromium@156"]

[[order]]
lines = ["message", "timeout"]
argued.rule = "task-queue-choice"
argued.why = "The timer and the posted message are on different task sources."
*/
setTimeout(() => console.log('timeout'), 0);
addEventListener('message', () => console.log('message'));
postMessage('', '*');
