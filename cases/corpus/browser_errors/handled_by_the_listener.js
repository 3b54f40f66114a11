/* litmus
version = 1
title = "A handler that the unhandledrejection listener adds brings no rejectionhandled"
rules = ["rejection-handled-event"]
source = "HTML, notify about rejected promises"
needs = ["dom"]

[[order]]
lines = ["unhandled", "caught"]
seen = ["chromium@156"]
*/
addEventListener('rejectionhandled', () => console.log('handled'));
addEventListener('unhandledrejection', ({ promise }) => {
  console.log('unhandled');
  promise.catch(() => console.log('caught'));
});
Promise.reject();
