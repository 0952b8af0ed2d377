console.log('before');
setInterval(() => {
  for (let i = 0; i < 25; i++) document.body.appendChild(document.createElement('span')).textContent = '你好 ' + i + ' ';
}, 0);
