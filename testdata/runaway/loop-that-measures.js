console.log('before');
for (let i = 0; ; i++) document.body.style.width = (document.body.offsetWidth + i) % 500 + 'px';
