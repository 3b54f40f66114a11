// Telling IP addresses from names.

/** @param {unknown} text */
function isIPv4(text) {
  const parts = `${text}`.split('.');
  return parts.length === 4 && parts.every((part) => /^(0|[1-9]\d*)$/.test(part) && +part < 256);
}

/** @param {unknown} text */
function isIPv6(text) {
  const address = `${text}`.replace(/%[\w.:-]+$/, '');
  const tail = address.slice(address.lastIndexOf(':') + 1);
  const halves = (isIPv4(tail) ? `${address.slice(0, -tail.length)}0:0` : address).split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return false;
  return halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
}

/** @param {unknown} text */
function isIP(text) {
  if (isIPv4(text)) return 4;
  return isIPv6(text) ? 6 : 0;
}

module.exports = { isIP, isIPv4, isIPv6 };
