console.log('before');
'x'.repeat(2 ** 32);
