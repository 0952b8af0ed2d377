// What "go run ./web" tells the page of the files that it has built.
import type { Lesson, Texts } from "../viewer/models.ts";

export type Language = "en" | "zh";
export type Host = "browser" | "node" | "node10";

/** A file whose name changes with its content. One that ends in .gzip is compressed. */
export interface Asset {
  path: string;
  bytes: number;
}

export interface Manifest {
  /** By their plain names, such as engine.wasm, sans.ttf and en.json. */
  assets: Record<string, Asset>;
  defaultExample: string;
  /** The size of the simulated page. */
  viewport: { width: number; height: number };
}

/** All that the page needs in one language, before the engine has come. */
export interface Edition {
  viewer: Texts;
  /** The catalogue's texts that the site's source names. */
  texts: Record<string, string>;
  examples: Example[];
}

export interface Example {
  name: string;
  chapter: string;
  title: string;
  question: string;
  text: { name: string; source: string };
  reading: Reading;
  /** The path of its recorded run, and whether that goes to the program's end. */
  recording: string;
  whole: boolean;
}

/** Go's gallery.Reading. */
export interface Reading {
  file: string;
  page: boolean;
  host: Host;
  offer?: { host: Host; text: string; button: string };
  lesson?: Lesson;
}
