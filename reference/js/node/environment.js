// `process.env`, which holds only text.

/** Whether the engine's dates stay right. It cannot change its time zone. */
function isOwnZone(/** @type {string} */ zone) {
  const offsets = [0, 6].map((month) => new Date(2020, month).getTimezoneOffset());
  return zone === host.setting.env.TZ || (zone === 'UTC' && offsets.every((by) => by === 0));
}

/** @type {(variables: any, name: any, value: unknown) => boolean} */
function set(variables, name, value) {
  const text = `${value}`;
  if (name === 'TZ' && !isOwnZone(text)) host.unsupported('changing the time zone');
  return Reflect.set(variables, `${name}`, text);
}

/** @type {ProxyHandler<Record<string, string>>} */
const handler = {
  set,
  defineProperty(variables, name, { value, configurable, enumerable, writable }) {
    const isPlain = configurable && enumerable && writable;
    return isPlain ? set(variables, name, value) : host.unsupported('this property of process.env');
  },
};

module.exports = { environment: () => new Proxy(host.setting.env, handler) };
