/* litmus
version = 3
title = "A call of fs.promises with a wrong argument is rejected at once, with no job"
rules = ["trivial-calls-skip-the-pool"]
source = "Node, lib/internal/fs/promises.js"
needs = ["node", "fs", "modern-syntax"]

[[order]]
lines = ["ERR_INVALID_ARG_TYPE", "promise"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
require('fs').promises.stat(null).catch((error) => console.log(error.code));
Promise.resolve().then(() => console.log('promise'));
