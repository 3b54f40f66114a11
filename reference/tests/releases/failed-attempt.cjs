require('net').connect('/none/socket')
  .on('connectionAttemptFailed', () => console.log('attempt'))
  .on('error', () => console.log('error'));
