// Buffer and path, on ordinary input and at the edges.
const path = require('node:path');
const buffer = Buffer.concat([Buffer.from('你好'), Buffer.alloc(3, 'ab')]);
console.log(buffer, buffer.toString('base64'), buffer.indexOf('b'), buffer.slice(3).toString(), buffer.readUInt16BE(0), JSON.stringify(buffer.subarray(7)));
console.log(Buffer.byteLength('é'), Buffer.from('6869', 'hex').equals(Buffer.from('aGk', 'base64')), Buffer.alloc(52), { empty: Buffer.alloc(0) });
console.log(path.join('a', '', '../../b/'), path.join(), path.resolve('/a', 'b', '/c', '../d/'), path.relative('/a/b', '/a/c/d'), path.normalize('/../a//./b'));
for (const name of ['/a/b.tar.gz', '.rc', 'a/', '/', '', '..']) console.log(JSON.stringify([path.parse(name), path.dirname(name), path.basename(name, '.gz')]));
