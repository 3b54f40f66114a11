let done = false;
require('fs').stat('.', () => (done = true));
setTimeout(() => require('assert').ok(done), 300);
