/* litmus
version = 1
title = "A failed connect is reported after the drain and before immediates"
rules = ["pending-precedes-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "net", "unix"]

[[order]]
lines = ["returned", "tick", "promise", "ENOENT", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

setImmediate(() => console.log('immediate'));
net.connect('absent.sock').on('error', (error) => console.log(error.code));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('returned');
