setTimeout(() => console.log('timer'), 1).unref();
process.on('exit', () => console.log('exit'));
for (const end = Date.now() + 5; Date.now() < end;);
