/* litmus
version = 1
title = "A port gets its messages in the order sent, after the sender's microtasks"
rules = ["messages-in-order", "message-is-a-task"]
source = "HTML, message port post message steps"
needs = ["event-target", "message-channel"]

[[order]]
lines = ["promise", "first", "second"]
seen = ["chromium@156", "node@20"]
*/
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'second') port1.close();
};
port2.postMessage('first');
port2.postMessage('second');
Promise.resolve().then(() => console.log('promise'));
