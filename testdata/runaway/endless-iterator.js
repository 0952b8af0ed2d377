console.log('before');
[...Array.prototype.keys.call({ length: 2 ** 53 })];
