/* litmus
version = 1
title = "A rejection that gets its handler after the checkpoint, but before the task, is not reported"
rules = ["rejection-event-is-a-task"]
source = "HTML, notify about rejected promises"
needs = ["dom"]

[[order]]
lines = ["caught"]
seen = ["chromium@156"]
*/
addEventListener('unhandledrejection', () => console.log('unhandled'));
addEventListener('rejectionhandled', () => console.log('handled'));
let promise;
requestAnimationFrame(() => (promise = Promise.reject()));
requestAnimationFrame(() => promise.catch(() => console.log('caught')));
