// A recording's pictures, each stored as the bits that differ from the one before.

export interface Shot {
  width: number;
  height: number;
  /** JSON: a count of pixels and the bits to flip in each, over and over. */
  runs: string;
}

export class Film {
  readonly shots: Shot[] = [];
  #image: ImageData | undefined;
  /** The image is of the shot before #next, in the series of one size that begins at #first. */
  #first = -1;
  #next = 0;

  /** Pictures are numbered from 1. */
  picture(number: number): Promise<ImageBitmap> | undefined {
    const shot = this.shots[number - 1];
    if (!shot) return undefined;
    const first = this.shots.findLastIndex((other, i) => i < number && (other.width !== shot.width || other.height !== shot.height)) + 1;
    if (!this.#image || first !== this.#first) [this.#image, this.#first, this.#next] = [new ImageData(shot.width, shot.height), first, first];
    const pixels = new Uint32Array(this.#image.data.buffer);
    while (this.#next < number) flip(pixels, this.shots[this.#next++]);
    while (this.#next > number) flip(pixels, this.shots[--this.#next]);
    return createImageBitmap(this.#image);
  }
}

function flip(pixels: Uint32Array, shot: Shot | undefined): void {
  const runs: number[] = JSON.parse(shot?.runs ?? "[]");
  for (let i = 0, at = 0; i < runs.length; i += 2) {
    const [end, bits] = [at + (runs[i] ?? 0), runs[i + 1]];
    for (; bits && at < end; at++) pixels[at] = (pixels[at] ?? 0) ^ bits;
    at = end;
  }
}
