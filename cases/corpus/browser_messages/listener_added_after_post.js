/* litmus
version = 1
title = "A message is copied when it is posted, and reaches the listeners that exist when its task runs"
rules = ["message-is-a-task"]
source = "HTML, window post message steps"
needs = ["dom"]

[[order]]
lines = ["as posted"]
seen = ["chromium@156"]
*/
const message = { text: 'as posted' };
postMessage(message, '*');
message.text = 'changed';
Promise.resolve().then(() => addEventListener('message', ({ data }) => console.log(data.text)));
