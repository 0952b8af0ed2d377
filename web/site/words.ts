import type { Message } from "../viewer/models.ts";

let texts: Record<string, string> = {};

export function setTexts(edition: Record<string, string>): void {
  texts = edition;
}

/** A text of the catalogue. Write its ID out whole, since the build takes only those that it finds. */
export function say(id: string, facts: Record<string, string | number> = {}): string {
  return (texts[id] ?? id).replace(/\{\{\.(\w+)\}\}/g, (_, name: string) => String(facts[name]));
}

/** A message for the engine to put into words. */
export function message(id: string, facts: Record<string, string | Message> = {}): Message {
  const args = Object.entries(facts).map(([name, fact]) => (typeof fact === "string" ? { name, text: fact } : { name, phrases: [fact] }));
  return { id, args };
}

export function inWords({ id, args = [] }: Message): string {
  return say(id, Object.fromEntries(args.map(({ name, text, phrases }) => [name, text ?? phrases?.map(inWords).join() ?? ""])));
}

/** An error whose cause can be told in either language. */
export class Problem extends Error {
  constructor(readonly said: Message) {
    super(inWords(said));
  }
}
