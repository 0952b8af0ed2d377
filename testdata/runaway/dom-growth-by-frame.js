console.log('before');
(function grow() {
  for (let i = 0; i < 1000; i++) document.body.appendChild(document.createElement('div'));
  requestAnimationFrame(grow);
})();
