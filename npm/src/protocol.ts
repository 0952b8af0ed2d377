// The part of the session's protocol that tests use. internal/run/session/doc.go describes it.
import type { Box, ElementFacts, Finding, SentRequest, Stats } from './types.js';

export const version = 1;

export interface Request {
  op: string;
  program?: number;
  [field: string]: unknown;
}

export interface Status {
  now: number;
  events: number;
  idle: boolean;
  exit: number;
}

export interface Trouble {
  /** An uncaught error has none. */
  gap?: string;
  text: string;
  cursor: number;
}

export interface Evidence {
  found: boolean;
  text: string;
  cursor: number;
}

export interface Order {
  next: string;
  why?: string;
  bound?: 'max-runs' | 'max-work' | 'crowd';
  assumptions?: string[];
}

export type WireRequest = Omit<SentRequest, 'headers' | 'body'> & Partial<SentRequest>;

/** Each operation fills in its own. */
export interface Answers {
  text: string;
  value: unknown;
  box: Box;
  elements: ElementFacts[];
  lines: { text: string }[];
  frames: Stats;
  findings: Finding[];
  requests: WireRequest[];
  responses: { action: string; status: number; headers: Record<string, string>; body: string | null; whole: boolean; nanoseconds: number }[];
  pixel: [number, number, number, number];
  png: string;
  evidence: Evidence;
  order: Order;
}

export interface Reply extends Partial<Answers> {
  id: number;
  error?: { text: string; limit?: boolean; fatal?: boolean };
  status?: Status;
  troubles?: Trouble[];
  asked?: { route: number; request: WireRequest };
  waited?: number;
}
