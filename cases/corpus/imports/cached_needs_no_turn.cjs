/* litmus
version = 2
title = "import() of a loaded module settles before the next immediate"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick", "promise", "import settled", "immediate"] },
]
*/
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const url = 'data:text/javascript,export default 1';
import(url).then(() => setImmediate(() => {
  setImmediate(() => console.log('immediate'));
  import(url).then(() => console.log('import settled'));
  probe();
}));
