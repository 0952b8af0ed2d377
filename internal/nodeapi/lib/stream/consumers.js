// https://nodejs.org/api/webstreams.html#utility-consumers
const { Buffer } = library('buffer');

async function buffer(stream) {
  const parts = [];
  for await (const chunk of stream) parts.push(Buffer.from(chunk));
  return Buffer.concat(parts);
}

async function text(stream) {
  const decoder = new (library('string_decoder').StringDecoder)();
  let whole = '';
  for await (const chunk of stream) whole += decoder.write(chunk);
  return (whole + decoder.end()).replace(/^\uFEFF/, '');
}

const bytes = async (stream) => new Uint8Array(await buffer(stream));

module.exports = {
  buffer,
  text,
  bytes,
  json: async (stream) => JSON.parse(await text(stream)),
  arrayBuffer: async (stream) => (await bytes(stream)).buffer,
  blob: async (stream) => new Blob([await buffer(stream)]),
};
