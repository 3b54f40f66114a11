const controller = new AbortController();
const dependent = AbortSignal.any([controller.signal]);
controller.signal.onabort = () => console.log(dependent.aborted);
controller.abort();
