// Express requires this module as it loads. None of its members is simulated, and each says so when it is used.
// https://nodejs.org/api/zlib.html
module.exports = {};
