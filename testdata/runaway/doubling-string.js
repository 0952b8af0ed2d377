console.log('before');
for (let text = 'x'; ; ) text += text;
