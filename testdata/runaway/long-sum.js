console.log('before');
eval(Array(1e5).fill('1').join('+'));
