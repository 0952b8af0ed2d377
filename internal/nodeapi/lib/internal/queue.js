// A list whose shift takes constant time, however long it is.
class Queue {
  #items = [];
  #head = 0;

  get length() {
    return this.#items.length - this.#head;
  }

  get first() {
    return this.#items[this.#head];
  }

  push(item) {
    this.#items.push(item);
  }

  unshift(item) {
    if (this.#head > 0) this.#items[--this.#head] = item;
    else this.#items.unshift(item);
  }

  shift() {
    if (this.#head > 64 && this.#head * 2 > this.#items.length) this.#items = this.drain();
    const item = this.first;
    if (this.length > 0) this.#items[this.#head++] = undefined;
    return item;
  }

  toArray() {
    return this.#items.slice(this.#head);
  }

  // Empties the queue, and returns what it had.
  drain() {
    const items = this.toArray();
    this.#items = [];
    this.#head = 0;
    return items;
  }
}

module.exports = { Queue };
