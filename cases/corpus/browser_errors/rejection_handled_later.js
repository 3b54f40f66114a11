/* litmus
version = 1
title = "A late handler runs as a microtask, and rejectionhandled follows as a task"
rules = ["rejection-handled-event"]
source = "HTML, HostPromiseRejectionTracker"
needs = ["dom"]

[[order]]
lines = ["unhandled", "handler added", "caught", "handled"]
seen = ["chromium@156"]
*/
addEventListener('rejectionhandled', () => console.log('handled'));
addEventListener('unhandledrejection', ({ promise }) => {
  console.log('unhandled');
  setTimeout(() => {
    promise.catch(() => console.log('caught'));
    console.log('handler added');
  }, 0);
});
Promise.reject();
