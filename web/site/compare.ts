// Compares what a real browser printed with what the simulation did.
import { type RealLine, wildcard } from "./frame.ts";
import type { Order } from "./protocol.ts";

/** "alike" is the same but for objects and errors, which no two consoles write in one way. */
export type Likeness = "same" | "alike" | "different";

/** Splits output into entries: a line, with the empty lines, indented lines and closing brackets that follow it. */
export function entriesOf(texts: string[]): string[] {
  return texts.length === 0 ? [] : texts.join("\n").split(/\n(?![\s}\]])/);
}

const squeezed = (text: string): string => text.replace(/\s+/g, " ");

function matches(pattern: string, text: string): boolean {
  const [first, ...rest] = pattern.split(wildcard);
  const last = rest.pop();
  if (last === undefined) return first === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = at < 0 ? -1 : text.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && text.slice(at).endsWith(last);
}

/** How each entry of the longer output compares with its fellow. */
export function compareEach(real: RealLine[], simulated: string[]): Likeness[] {
  const [texts, patterns, others] = [entriesOf(real.map((line) => line.text)), entriesOf(real.map((line) => line.pattern)), entriesOf(simulated)];
  return Array.from({ length: Math.max(texts.length, others.length) }, (_, i): Likeness => {
    if (i >= texts.length || i >= others.length) return "different";
    if (squeezed(texts[i]) === squeezed(others[i])) return "same";
    return matches(patterns[i] ?? texts[i], others[i]) ? "alike" : "different";
  });
}

export function compare(real: RealLine[], simulated: string[]): Likeness {
  const each = compareEach(real, simulated);
  return each.includes("different") ? "different" : each.includes("alike") ? "alike" : "same";
}

/** An order's two streams, as one. */
export function transcriptOf({ lines, stderr = [], stderrAfter = [] }: Order): string[] {
  const errorsAfter = (count: number) => stderr.filter((_, i) => stderrAfter[i] === count);
  return [...errorsAfter(0), ...(lines ?? []).flatMap((line, i) => [line, ...errorsAfter(i + 1)])];
}
