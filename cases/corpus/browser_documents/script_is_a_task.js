/* litmus
version = 1
title = "The script is a task: all its microtasks run before a task of any other queue"
rules = ["task-then-microtasks"]
source = "The second document: the script is the first task, and all microtasks follow it"
needs = ["dom"]

[[order]]
lines = ["script", "microtask 1", "microtask 2", "task", "task", "task"]
seen = ["chromium@156"]
*/
const task = () => console.log('task');
setTimeout(task, 0);
requestAnimationFrame(task);
addEventListener('message', task);
postMessage('', '*');
queueMicrotask(() => console.log('microtask 1'));
queueMicrotask(() => console.log('microtask 2'));
console.log('script');
