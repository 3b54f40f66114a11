/* litmus
version = 3
title = "refresh() makes a timer that has fired fire again"
rules = ["refresh-revives"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "refresh"]

[[order]]
lines = ["fired", "refreshing", "fired"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const timer = setTimeout(() => console.log('fired'), 1);
setTimeout(() => {
  console.log('refreshing');
  timer.refresh();
}, 20);
