/* litmus
version = 3
title = "Two imports of one module that awaits settle in the order of the calls"
source = "ECMAScript, ContinueDynamicImport; oven-sh/bun#29221"
needs = ["node", "fs", "import", "top-level-await"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["module begins", "module ends", "first import", "second import"] },
]
*/
require('node:fs').writeFileSync('slow.mjs', `
  console.log('module begins');
  await new Promise((resolve) => setTimeout(resolve, 5));
  console.log('module ends');
`);
const url = require('node:url').pathToFileURL('slow.mjs').href;
for (const name of ['first', 'second']) import(url).then(() => console.log(`${name} import`));
