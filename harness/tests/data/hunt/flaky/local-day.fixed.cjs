require('assert').equal(new Date('2020-03-04T12:00Z').getUTCDate(), 4);
