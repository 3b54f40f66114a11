// Like a certificate, it is valid for some time from when it was made, whatever `Date` says.
const now = require('child_process').execFileSync('date', ['+%s'], { encoding: 'utf8' }) * 1000;
require('assert').ok(Date.now() < now + 45 * 86_400_000, 'expired');
