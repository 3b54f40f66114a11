/* litmus
version = 1
title = "A port and the window have separate task queues"
rules = ["task-queue-choice"]
source = "HTML, posted message task source and port message queue"
needs = ["dom"]

[[order]]
lines = ["port", "window"]
seen = ["chromium@156"]

[[order]]
lines = ["window", "port"]
argued.rule = "task-queue-choice"
argued.why = "The two messages are on different task sources."
*/
const { port1, port2 } = new MessageChannel();
port1.onmessage = onmessage = ({ data }) => console.log(data);
port2.postMessage('port');
postMessage('window', '*');
