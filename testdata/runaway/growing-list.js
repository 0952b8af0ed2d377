console.log('before');
document.head.innerHTML = '<style>li:nth-child(odd) { background: #eee } li:last-child { font-weight: bold }</style>';
const list = document.body.appendChild(document.createElement('ol'));
(function grow() {
  for (let i = 0; i < 100; i++) list.appendChild(document.createElement('li')).textContent = 'item ' + i;
  requestAnimationFrame(grow);
})();
