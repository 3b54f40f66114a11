/* litmus
version = 1
title = "In Chromium a mutation that nobody observes does not queue the observers' microtask"
rules = ["any-mutation-queues-observers"]
source = "DOM, queue a mutation record"
needs = ["dom"]
note = "The clause ends by queueing the microtask, whether or not any observer was interested."

[[order]]
on = ["chromium"]
lines = ["promise", "observer"]
seen = ["chromium@156"]

[[order]]
on = ["browser+standard"]
lines = ["observer", "promise"]
argued.rule = "any-mutation-queues-observers"
argued.why = "The unobserved mutation queued the microtask ahead of the promise job."
*/
const [unobserved, observed] = [document.createTextNode(''), document.createTextNode('')];
new MutationObserver(() => console.log('observer')).observe(observed, { characterData: true });
unobserved.data = 'changed';
Promise.resolve().then(() => console.log('promise'));
observed.data = 'changed';
