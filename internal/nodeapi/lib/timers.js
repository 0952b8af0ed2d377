// https://nodejs.org/api/timers.html
return {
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
