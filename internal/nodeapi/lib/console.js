// https://nodejs.org/api/console.html
module.exports = console;
