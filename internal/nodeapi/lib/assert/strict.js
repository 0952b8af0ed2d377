// https://nodejs.org/api/assert.html#strict-assertion-mode
module.exports = library('assert').strict;
