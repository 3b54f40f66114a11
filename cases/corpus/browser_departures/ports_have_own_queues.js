/* litmus
version = 1
title = "Chromium can deliver to one port ahead of an earlier message to another"
rules = ["ports-share-a-queue"]
source = "HTML, unshipped port message queue"
needs = ["dom"]
note = "The clause puts the tasks of all ports that were never transferred on one task source, in the order added."

[[order]]
on = ["chromium"]
lines = ["a1", "b1", "a2"]
seen = ["chromium@156"]

[[order]]
on = ["chromium"]
lines = ["b1", "a1", "a2"]
argued.rule = "ports-share-a-queue"
argued.why = "With one task source the messages keep their order, and with a queue for each port the browser chooses."

[[order]]
lines = ["a1", "a2", "b1"]
argued.rule = "ports-share-a-queue"
argued.why = "With one task source the messages keep their order, and with a queue for each port the browser chooses."
*/
const [a, b] = [new MessageChannel(), new MessageChannel()];
a.port1.onmessage = b.port1.onmessage = ({ data }) => console.log(data);
a.port2.postMessage('a1');
a.port2.postMessage('a2');
b.port2.postMessage('b1');
