console.log('before');
document.body.innerHTML = '<p>x</p>';
setInterval(() => (document.body.innerHTML += document.body.innerHTML), 20);
