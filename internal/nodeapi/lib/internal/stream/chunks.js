// https://nodejs.org/api/stream.html#readablesymbolasynciterator
const { Vigil } = library('internal/stream/watch');
const { destroyStream } = library('internal/stream/finished');

async function* chunksOf(stream, { destroyOnReturn = true } = {}) {
  const vigil = new Vigil(stream, 'readable', { writable: false });
  const take = () => (stream.destroyed ? null : stream.read());
  let returned = true; // the loop outside left, and nothing went wrong
  try {
    for (let chunk = take(); chunk !== null || !vigil.over; chunk = take()) {
      if (chunk !== null) yield chunk;
      else await vigil.sleep();
    }
    if (vigil.error) throw vigil.error; // only now, since what is left is given out before an error
  } catch (error) {
    returned = false;
    throw error;
  } finally {
    const leftEarly = returned && !vigil.over;
    const isUsedUp = !returned || !!vigil.error || destroyOnReturn !== false;
    if (isUsedUp && (leftEarly || stream._readableState.autoDestroy)) destroyStream(stream, null);
    else vigil.stop();
  }
}

module.exports = { chunksOf };
