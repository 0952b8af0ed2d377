// What the viewer reads from, and what the page around it may plug in. Times are nanoseconds of virtual time.
import type { Lesson, Quiz, Source, Texts, View, ViewRequest } from "./models.ts";

/** A run of a program: a recording (see recording.ts), or a live one. The viewer offers only what the run has a method for. */
export interface Run {
  /** The session's view, with the request as its "show". The cursor may be past either end. */
  view(request: ViewRequest): Promise<View>;
  /** The text of one of a view's source.files. */
  source(file: string): Promise<string>;
  /** The page as a view has it, at any scale. It is asked for when page.picture changes. */
  picture(view: View): Promise<ImageBitmap | undefined>;

  /** Runs a little further than the history so far, and says whether that added anything. */
  advance?(): Promise<boolean>;
  /** Gives the page input just after a moment, dropping whatever came later. The run changes in place, and the viewer plays on. */
  send?(inputs: Input[], at: Moment): Promise<void>;
  /** The session's predict. With a guess, the run becomes in place the one that the verdict's step belongs to. */
  predict?(guess?: string[]): Promise<Quiz>;
  /** Becomes, in place, the same program in another order. */
  reorder?(schedule: string): Promise<void>;
}

export interface Moment {
  cursor: number;
  time: number;
}

/** One of the session's inputs, less its time. A click comes whole: the move, the press and the release. */
export interface Input {
  type: string;
  x?: number;
  y?: number;
  clicks?: number;
  deltaX?: number;
  deltaY?: number;
  key?: string;
  shift?: boolean;
  ctrl?: boolean;
  alt?: boolean;
  meta?: boolean;
}

/** Takes the place of the main file's listing. */
export interface Editor {
  /** It is given the pane's whole height, and scrolls by itself. */
  element: HTMLElement;
  /** Called at each step. Marks source.running in the colour var(--ROLE), source.origin and source.errors, where they are in this file. */
  mark(source: Source, file: string): void;
}

export interface Options {
  /** From Go's viewer.Texts. */
  texts: Texts;
  /** The page's own elements: at the start of the top bar, at its end, and in the title bars of the source and the console. */
  slots?: { start?: HTMLElement; end?: HTMLElement; source?: HTMLElement; console?: HTMLElement };
  /** Leaves out the details and the timeline until they are asked for, as on a phone. */
  compact?: boolean;
  /** Called when the cursor has come to rest. */
  onStep?(view: View): void;
  /** Called when the reader has switched the theme, which the viewer sets as data-theme on the root element. */
  onTheme?(theme: "light" | "dark"): void;
  /** Called when a method of the run has failed. Without it, the viewer shows the message. */
  onError?(error: unknown): void;
}

export interface Showing {
  /** Where to stand. Without it, a new run opens at its start, and the same run stays where it is. */
  cursor?: number | "end";
  /** The question over the panes. */
  lesson?: Lesson;
  /** Starts playing. */
  play?: boolean;
}

/** What mount(element, options) in viewer.ts returns. It fills the element, and takes the document's keys outside text fields and dialogs. */
export interface Viewer {
  /** Shows a run, or draws the same one afresh. Resolves once it is drawn. */
  show(run: Run, showing?: Showing): Promise<void>;
  /** Changes the controls' language. The panes' comes with the run's views. */
  setTexts(texts: Texts): void;
  setEditor(editor: Editor | undefined): void;
  pause(): void;
  /** What is on the screen. */
  readonly view: View | undefined;
}
