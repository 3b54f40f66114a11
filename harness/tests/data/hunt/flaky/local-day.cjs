// Noon in Greenwich is on the same day nearly everywhere.
require('assert').equal(new Date('2020-03-04T12:00Z').getDate(), 4);
