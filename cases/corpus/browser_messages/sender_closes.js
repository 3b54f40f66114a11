/* litmus
version = 1
title = "A message still arrives after its sender has closed, and one sent later does not"
rules = ["messages-in-order"]
source = "HTML, MessagePort's close()"
needs = ["dom"]

[[order]]
lines = ["before close"]
seen = ["chromium@156"]
*/
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => console.log(data);
port2.postMessage('before close');
port2.close();
port2.postMessage('after close');
