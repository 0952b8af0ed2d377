// The part of the session protocol (internal/run/session/doc.go) that the site speaks, and how it travels to a worker.
import type { Message, Quiz, View, ViewRequest } from "../viewer/models.ts";
import type { Input } from "../viewer/run.ts";
import type { Host, Language, Reading } from "./manifest.ts";

/** The time is in milliseconds, as all are outside a view. */
export interface TimedInput extends Input {
  time: number;
}

export interface Config {
  file: string;
  source: string;
  /** Always empty, and given so that nothing is looked for on a disk. */
  files: Record<string, string>;
  host: Host;
  width: number;
  height: number;
  actions?: string[];
  inputs?: TimedInput[];
  schedule?: string;
}

export interface Races {
  outcomes: { schedule: string; lines: string[] }[] | null;
}

export type Request = { lang?: Language } & (
  | { op: "read"; text: { name: string; source: string; host: Host; saved: boolean } }
  | { op: "open"; config: Config; statements: boolean }
  | { op: "advance"; program: number; permit: { until: number; events?: number } }
  | { op: "input"; program: number; inputs: TimedInput[] }
  | { op: "view"; program: number; show: ViewRequest }
  | { op: "query"; program: number; what: "console" | "errors" }
  | { op: "source"; program: number; file: string }
  | { op: "paint"; program: number; cursor: number }
  | { op: "halt"; program: number; why: Message }
  | { op: "close"; program: number }
  | { op: "predict"; config: Config; statements: true; guess?: string[] }
  | { op: "races"; config: Config }
  | { op: "learn"; program: number; races: Races }
  | { op: "explore"; config: Config; search: { maxRuns: number; maxWork: number } }
  | { op: "report"; config: Config }
);

export interface Status {
  now: number;
  reached: number;
  events: number;
  idle: boolean;
}

export interface Printed {
  text: string;
  cursor: number;
}

export interface Order {
  schedule: string;
  lines: string[] | null;
  stderr?: string[];
  stderrAfter?: number[];
}

/** A reply has only the fields that answer its request. */
export interface Reply {
  id: number;
  more?: boolean;
  error?: { text: string; limit?: boolean };
  status: Status;
  accepted: number[];
  lines: Printed[];
  text: string;
  pixels: Uint8ClampedArray<ArrayBuffer>;
  width?: number;
  view: View;
  read: Reading;
  quiz: Quiz;
  races: Races;
  explored: { complete: boolean; orders: Order[] };
}

export type Part = WebAssembly.Module | ArrayBuffer;

export type ToWorker = { request: string } | { name: string; part: Part };

export type FromWorker =
  | { reply: string; pixels: Uint8ClampedArray<ArrayBuffer> }
  | { needs: string }
  /** How many events the running program has had. It tells where one got stuck. */
  | { events: number }
  | { died: "recursion" | "memory" | "fault"; detail: string };
