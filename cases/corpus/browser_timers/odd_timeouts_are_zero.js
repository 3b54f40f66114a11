/* litmus
version = 1
title = "Negative, missing, non-numeric and overflowing timeouts all count as zero"
rules = ["timeout-waits", "timeout-order"]
source = "HTML, timer initialization steps; Web IDL, long"
needs = ["dom"]

[[order]]
lines = ["0", "-5", "undefined", "soon", "0.9", "2147483648", "4294967296"]
seen = ["chromium@156"]
*/
for (const timeout of [0, -5, undefined, 'soon', 0.9, 2 ** 31, 2 ** 32]) {
  setTimeout(console.log, timeout, String(timeout));
}
