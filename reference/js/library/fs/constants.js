// `fs.constants`.

const { withStandIns } = require('../../host/on-demand.js');

const ACCESS_MODES = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 };
const constants = withStandIns('fs.constants', { ...ACCESS_MODES, COPYFILE_EXCL: 1 });

module.exports = { ACCESS_MODES, constants };
