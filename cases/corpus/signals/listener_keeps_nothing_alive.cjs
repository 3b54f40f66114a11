/* litmus
version = 3
title = "A signal that waits is never heard if nothing else keeps the loop alive"
source = "lib/internal/process/signal.js, startListeningIfSignal"
needs = ["node", "process-events", "signals", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["beforeExit", "exit"] },
]
*/
process.on('SIGUSR2', () => console.log('signal'));
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', () => console.log('exit'));
process.kill(process.pid, 'SIGUSR2');
