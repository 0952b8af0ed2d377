// No descriptor is a terminal: a script's output is as if it went to a pipe.
// https://nodejs.org/api/tty.html
module.exports = { isatty: () => false };
