console.log('before');
/(a+)+$/.test('a'.repeat(64) + '!');
/(?=a)(a+)+$/.test('a'.repeat(64) + '!');
