/* litmus
version = 1
title = "Capturing listeners run from the window down, and the others from the target up"
rules = ["listener-order"]
source = "DOM, dispatching events"
needs = ["dom"]

[[order]]
lines = ["window captures", "body captures", "target captures", "target", "body", "window"]
seen = ["chromium@156"]
*/
const target = document.body.appendChild(document.createElement('p'));
for (const [name, node] of [['window', window], ['body', document.body], ['target', target]]) {
  node.addEventListener('ping', () => console.log(name));
  node.addEventListener('ping', () => console.log(`${name} captures`), true);
}
target.dispatchEvent(new Event('ping', { bubbles: true }));
