const lines = require('node:readline').createInterface({ input: process.stdin });
lines.on('line', (line) => console.log('line', line));
lines.on('close', () => console.log('closed'));
process.stdin.on('end', () => console.log('end'));
process.nextTick(() => console.log('tick', process.stdin.isTTY, process.stdin.fd));
process.on('exit', () => console.log('exit'));
