// In a trace, promise reactions say which line added them. No microtask is added or lost.

const { then } = Promise.prototype;

/** @type {(reaction: any, label: string, site?: Site) => any} */
function naming(reaction, label, site) {
  if (typeof reaction !== 'function') return reaction;
  return (/** @type {unknown} */ value) => {
    host.named(site ? label : 'promise passing on its result', site);
    return reaction(value);
  };
}

/** @type {any} */ (Promise.prototype).then = function (
  /** @type {unknown[]} */ ...[fulfilled, rejected]
) {
  const site = host.site();
  return then.call(
    this,
    naming(fulfilled, 'then callback', site),
    naming(rejected, 'catch callback', site),
  );
};
// This is not the program's doing, so the built-ins must not take it for a patch.
host.promiseThen = Promise.prototype.then;
