console.log('before');
while (true) document.body.appendChild(document.createElement('div'));
