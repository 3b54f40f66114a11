process.on('uncaughtException', () => console.log('uncaught'));
process.on('unhandledRejection', () => console.log('unhandled'));
throw new Error('from an import');
