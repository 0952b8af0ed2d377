// https://nodejs.org/api/timers.html
module.exports = {
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout,
  clearInterval,
  clearImmediate,
  get promises() {
    return library('timers/promises');
  },
};
