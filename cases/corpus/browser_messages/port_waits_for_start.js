/* litmus
version = 1
title = "A listener added with addEventListener hears nothing until the port is started"
rules = ["port-waits-for-start"]
source = "HTML, message ports"
needs = ["dom"]

[[order]]
lines = ["starting", "message"]
seen = ["chromium@156"]
*/
const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', () => console.log('message'));
port2.postMessage('');
setTimeout(() => {
  console.log('starting');
  port1.start();
}, 5);
