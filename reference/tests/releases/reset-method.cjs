console.log(typeof new (require('net').Socket)().resetAndDestroy);
