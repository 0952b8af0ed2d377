console.log('before');
while(true)alert('hi')
