/* litmus
version = 3
title = "A handler added by a timer is late, and raises rejectionHandled"
rules = ["late-handler-is-reported"]
source = "Node docs, process: 'rejectionHandled'"
needs = ["node", "process-events"]

[[order]]
lines = ["unhandled early", "handled", "rejectionHandled"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
const rejected = Promise.reject('early');
setTimeout(() => rejected.catch(() => console.log('handled')), 1);
