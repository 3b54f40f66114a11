const socket = require('net').connect('/none/socket');
socket.write('x', (error) => console.log(error.code));
socket.on('error', () => {}).on('close', () => console.log('close'));
