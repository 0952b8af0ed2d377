const { StringDecoder } = require('string_decoder');
for (const encoding of ['utf8', 'utf16le', 'base64', 'hex', 'latin1']) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from('a€😀é', encoding === 'utf16le' ? encoding : 'utf8').subarray(0, -1);
  const step = encoding === 'utf16le' ? 3 : 1;
  const parts = Array.from({ length: Math.ceil(bytes.length / step) }, (_, i) => decoder.write(bytes.subarray(i * step, i * step + step)));
  console.log(encoding, JSON.stringify([...parts, decoder.end()]));
}
const { PassThrough } = require('stream');
const stream = new PassThrough().setEncoding('utf8').on('data', console.log);
stream.write(Buffer.of(0xe4, 0xbd));
stream.end(Buffer.of(0xa0));
