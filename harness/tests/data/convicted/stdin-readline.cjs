const lines = require('node:readline').createInterface({ input: process.stdin });
lines.on('close', () => console.log('close'));
process.stdin.on('end', () => console.log('end'));
