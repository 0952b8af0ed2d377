// The plain data that tests read. Times are virtual, in milliseconds.

/** A rectangle in the viewport, in CSS pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The facts about an element, at a moment. */
export interface ElementFacts {
  /** Short, as in `button#save.primary`. */
  label: string;
  role: string;
  /** The accessible name. */
  name: string;
  /** The `textContent`. */
  text: string;
  /** A field's value, or else the text that is displayed, on one line. */
  shown: string;
  attributes: Record<string, string>;
  value: string | null;
  visible: boolean;
  checked: boolean;
  disabled: boolean;
  focused: boolean;
  box: Box;
}

/** A moment of a page's run. */
export interface Mark {
  time: number;
  step: number;
}

/** A part of a run. The default is from its start until now. */
export interface Span {
  from?: Mark;
  to?: Mark;
}

export interface Stats {
  painted: number;
  dropped: number;
  longestTaskMs: number;
  inputDelayMs: number;
}

/** Something that a user would notice, as `frameloop check --json` has it. */
export interface Finding {
  kind: string;
  file: string;
  line: number;
  column: number;
  ms: number;
  time: number;
  count: number;
  message: string;
  advice: string;
}

/** Something that the program sent to the network. A message on a WebSocket has the method `MESSAGE`. */
export interface SentRequest {
  time: number;
  via: string;
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string;
  /** The body, if it is not text. */
  base64?: string;
  /** The answer's, or 0. */
  status: number;
}

/** What a Node script's server answered. */
export interface ServerResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
  bytes: Uint8Array;
  /** From the request to the response's end. */
  time: number;
}

export interface WaitOptions {
  /** In virtual milliseconds. The default is 10,000. */
  timeout?: number;
}
