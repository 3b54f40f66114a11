/* litmus
version = 1
title = "A timer can run between two messages"
rules = ["task-queue-choice", "messages-in-order"]
source = "HTML, event loops: processing model"
needs = ["dom"]

[[order]]
lines = ["first", "second", "timeout"]
argued.rule = "task-queue-choice"
argued.why = "The browser chooses a task queue anew for each task."

[[order]]
lines = ["first", "timeout", "second"]
seen = ["chromium@156"]

[[order]]
lines = ["timeout", "first", "second"]
argued.rule = "task-queue-choice"
argued.why = "The browser chooses a task queue anew for each task."
*/
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => console.log(data);
port2.postMessage('first');
port2.postMessage('second');
setTimeout(() => console.log('timeout'), 0);
