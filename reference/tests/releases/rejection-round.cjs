process.on('unhandledRejection', (reason) => { console.log(reason); two.catch(() => {}); });
process.on('rejectionHandled', () => console.log('handled'));
Promise.reject('one');
const two = Promise.reject('two');
