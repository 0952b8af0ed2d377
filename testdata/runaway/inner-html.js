console.log('before');
setInterval(() => (document.body.innerHTML += '<p>line</p>'));
