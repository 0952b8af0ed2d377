// https://nodejs.org/api/stream.html#readablepipedestination-options
const { outlet, lifeOf, listen } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

// A Pipe carries one source's chunks to one destination, and pauses the source while that is full.
class Pipe {
  #source;
  #destination;
  #undo = [];
  #waitsForDrain = false;
  #over = false;

  constructor(source, destination, ends) {
    this.#source = source;
    this.#destination = destination;
    const leave = () => source.unpipe(destination);
    const atEnd = ends ? () => destination.end() : leave;
    if (source.readableEnded) nextTick(atEnd);
    else this.#once(source, 'end', atEnd);
    this.#undo.push(listen([
      [destination, 'unpipe', (who) => who === source && this.#dismantle()],
      [source, 'data', (chunk) => this.#carry(chunk)],
    ]));
    const onError = (error) => {
      leave();
      destination.removeListener('error', onError);
      if (destination.listenerCount('error') > 0) return;
      const life = lifeOf(destination);
      if (life && !life.errorTold) life.fail(error);
      else destination.emit('error', error);
    };
    destination[destination.prependListener ? 'prependListener' : 'on']('error', onError);
    this.#undo.push(() => destination.removeListener('error', onError));
    this.#once(destination, 'close', leave);
    this.#once(destination, 'finish', leave);
    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#hold();
    else if (!source.readableFlowing) source.resume();
  }

  #once(emitter, type, listener) {
    emitter.once(type, listener);
    this.#undo.push(() => emitter.removeListener(type, listener));
  }

  #carry(chunk) {
    try {
      if (this.#destination.write(chunk) === false) this.#hold();
    } catch (error) {
      this.#destination.destroy(error);
    }
  }

  #hold() {
    if (this.#over) return;
    this.#source[outlet].fullDestinations.add(this.#destination);
    this.#source.pause();
    if (!this.#waitsForDrain) this.#undo.push(listen([[this.#destination, 'drain', () => this.#release()]]));
    this.#waitsForDrain = true;
  }

  #release() {
    const { fullDestinations } = this.#source[outlet];
    fullDestinations.delete(this.#destination);
    if (fullDestinations.size === 0 && this.#source.listenerCount('data') > 0) this.#source.resume();
  }

  #dismantle() {
    this.#over = true;
    for (const undo of this.#undo) undo();
    const full = this.#destination._writableState?.needDrain ?? true;
    if (this.#waitsForDrain && full && this.#source[outlet].fullDestinations.size > 0) this.#release();
  }
}

module.exports = { Pipe };
