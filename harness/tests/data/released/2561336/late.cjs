let isDone = false;
require('node:fs').stat('.', () => (isDone = true));
setTimeout(() => require('node:assert').ok(isDone), 200);
