/* litmus
version = 1
title = "Chromium drops the messages that wait at a port when it is closed"
rules = ["closed-port-keeps-messages"]
source = "HTML, MessagePort's close()"
needs = ["dom"]
note = "The clause only detaches and disentangles the port. It leaves the port message queue enabled, with its tasks."

[[order]]
on = ["chromium"]
lines = ["first"]
seen = ["chromium@156"]

[[order]]
lines = ["first", "second"]
argued.rule = "closed-port-keeps-messages"
argued.why = "The second message's task was queued before the port closed."
*/
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log(data);
  port1.close();
};
port2.postMessage('first');
port2.postMessage('second');
