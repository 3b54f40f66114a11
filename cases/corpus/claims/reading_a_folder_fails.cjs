/* litmus
version = 1
title = "The read in the post's slow-timer example fails, and loads no file"
rules = ["pool-chains-take-turns"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "fs", "unix"]
note = "False: the post counts 4 ms for loading a file and blames poll. Its timer is late because the callback is busy."

[[order]]
lines = ["EISDIR"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.readFile(__dirname, (error) => console.log(error.code));
