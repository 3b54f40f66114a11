// Keeps what a page shows in its address, so that links, reloads, Back and Forward all work.

// Browsers ignore a page that changes its address on every key press.
const ADDRESS_DELAY_MS = 150;

/** @type {{ timer: number, address: string } | null} */
let pendingAddress = null;

/** @param {Record<string, string | number | null>} state Empty values are left out. */
function addressOf(state) {
  const given = Object.entries(state).filter(([, value]) => value !== null && value !== '');
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

function dropPendingAddress() {
  clearTimeout(pendingAddress?.timer);
  pendingAddress = null;
}

function flushAddress() {
  if (pendingAddress) history.replaceState(null, '', pendingAddress.address);
  dropPendingAddress();
}

/**
 * For a small change, such as a step or a typed letter, which Back passes over.
 * @param {Parameters<typeof addressOf>[0]} state
 */
function amendAddress(state) {
  dropPendingAddress();
  const timer = setTimeout(flushAddress, ADDRESS_DELAY_MS);
  pendingAddress = { timer, address: addressOf(state) };
}

/**
 * For a change that Back undoes.
 * @param {Parameters<typeof addressOf>[0]} state
 */
function visitAddress(state) {
  flushAddress();
  const address = addressOf(state);
  if (address !== (location.hash || '#')) history.pushState(null, '', address);
}

/**
 * Shows what the address says, now and whenever the reader changes it.
 * @param {(state: URLSearchParams) => void} show
 */
function followAddress(show) {
  const follow = () => {
    dropPendingAddress();
    show(new URLSearchParams(location.hash.slice(1)));
  };
  addEventListener('popstate', follow);
  follow();
}
