const querystring = require('querystring');
const url = require('url');
console.log(querystring.parse('a=1&a=2&b=x+y%21&c&d=%E4%BD%A0%zz&&e==f'), querystring.stringify({ a: [1, 2], 'b c': '你', n: null }));
for (const text of ['/a/b?x=1#h', 'http://u:p@Example.com:8080/a b?q', '//host/path', 'https://[::1]', 'mailto:a@b.c', '']) console.log(JSON.stringify(url.parse(text)));
console.log(url.parse('/?a=1', true).query, url.format({ protocol: 'https', hostname: 'a.b', pathname: 'c', query: { d: 1 } }));
console.log(url.resolve('/one/two', 'three'), url.resolve('http://a.b/c/d', '../e'), url.resolve('a/b', 'c'));
