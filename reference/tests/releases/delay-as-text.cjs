require('timers/promises').setTimeout('1').then(() => console.log('slept'), (e) => console.log(e.code));
