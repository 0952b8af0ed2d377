console.log('before');
(function get() {
  fetch('requests.js').then(get);
  fetch('requests.js').then(get);
})();
