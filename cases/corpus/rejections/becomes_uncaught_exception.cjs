/* litmus
version = 3
title = "From Node 15, a rejection with no listener of its own reaches uncaughtException"
rules = ["unhandled-rejection-is-fatal"]
source = "Node docs, command line: --unhandled-rejections"
needs = ["node", "process-events", "survive-throw"]

[[order]]
on = ["node@18.."]
lines = ["one from unhandledRejection", "two from unhandledRejection", "immediate"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@..12"]
lines = ["immediate"]
seen = ["node@12"]
*/
process.on('uncaughtException', (error, origin) => console.log(`${error.message} from ${origin}`));
Promise.reject(new Error('one'));
Promise.reject(new Error('two'));
setImmediate(() => console.log('immediate'));
