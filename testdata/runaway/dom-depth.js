console.log('before');
for (let node = document.body; ; ) node = node.appendChild(document.createElement('div'));
