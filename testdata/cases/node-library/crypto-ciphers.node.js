const crypto = require('node:crypto');
const key = crypto.scryptSync('password', 'salt', 32, { N: 16 });

for (const [name, ivSize] of [['aes-256-cbc', 16], ['aes-256-ctr', 16], ['aes-256-gcm', 12], ['aes-256-gcm', 16]]) {
  const iv = Buffer.alloc(ivSize, 7);
  const cipher = crypto.createCipheriv(name, key, iv);
  if (name.endsWith('gcm')) cipher.setAAD(Buffer.from('head'));
  const parts = [cipher.update('一条很长的消息, in two parts', 'utf8', 'base64'), cipher.update(' and more', 'utf8', 'base64'), cipher.final('base64')];
  console.log(name, parts.join('|'));
  for (const tried of [key, Buffer.alloc(32)]) {
    const decipher = crypto.createDecipheriv(name, tried, iv);
    if (name.endsWith('gcm')) decipher.setAAD(Buffer.from('head')).setAuthTag(cipher.getAuthTag());
    try {
      const plain = decipher.update(parts.join(''), 'base64', 'utf8') + decipher.final('utf8');
      console.log(tried === key ? plain : 'garbage');
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
}
const iv = Buffer.alloc(16);
crypto.createCipheriv('aes256', key, iv).end('piped').pipe(crypto.createDecipheriv('aes256', key, iv)).on('data', (data) => console.log(String(data)));
