// What the site keeps in localStorage. It is a stored format: docs/site.md describes it, and drafts.spec.ts pins a sample.
import { asWork, type Work } from "./link.ts";
import type { Language } from "./manifest.ts";

const version = 1;
const draftPrefix = "frameloop.draft.";
const settingsKey = "frameloop.settings";

export interface Stored {
  id: string;
  /** Missing if the entry is damaged, or of a later version. */
  work?: Work;
  /** In milliseconds since 1970. */
  saved: number;
  /** The entry as it is in storage. */
  entry: string;
}

/** A browser may refuse even to say what it has stored. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function findDraft(id: string): Stored | undefined {
  const entry = storage()?.getItem(draftPrefix + id);
  if (entry == null) return undefined;
  try {
    const fields = JSON.parse(entry);
    return { id, entry, saved: Number(fields.saved) || 0, work: fields.version === version ? asWork(fields) : undefined };
  } catch {
    return { id, entry, saved: 0 };
  }
}

/** The latest first. */
export function allDrafts(): Stored[] {
  const ids = Object.keys(storage() ?? {}).flatMap((key) => (key.startsWith(draftPrefix) ? [key.slice(draftPrefix.length)] : []));
  return ids.flatMap((id) => findDraft(id) ?? []).sort((a, b) => b.saved - a.saved);
}

/** Returns the way to take that back. */
export function deleteDraft({ id, entry }: Stored): () => void {
  const latest = findDraft(id)?.entry ?? entry;
  localStorage.removeItem(draftPrefix + id);
  return () => localStorage.setItem(draftPrefix + (findDraft(id) ? newId() : id), latest);
}

const newId = (): string => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");

/** The draft that one tab is editing. */
export class Draft {
  id: string;
  #entry: string | null;

  constructor(from?: Stored) {
    this.id = from?.id ?? newId();
    this.#entry = from?.entry ?? null;
  }

  /** Writes at once, so that a crash loses nothing. It throws if the browser refuses. */
  save({ name, source, host, question }: Work): void {
    // Another tab has changed this draft since we saw it. Both texts stay.
    if (localStorage.getItem(draftPrefix + this.id) !== this.#entry) [this.id, this.#entry] = [newId(), null];
    const entry = source.trim() === "" ? null : JSON.stringify({ version, saved: Date.now(), name, source, host, question });
    if (entry === null) localStorage.removeItem(draftPrefix + this.id);
    else localStorage.setItem(draftPrefix + this.id, entry);
    this.#entry = entry;
  }
}

export interface Settings {
  language?: Language;
  theme?: "light" | "dark";
}

export function readSettings(): Settings {
  try {
    const { language, theme } = JSON.parse(localStorage.getItem(settingsKey) ?? "{}");
    return { language: ["en", "zh"].includes(language) ? language : undefined, theme: ["light", "dark"].includes(theme) ? theme : undefined };
  } catch {
    return {};
  }
}

export function changeSettings(change: Settings): void {
  try {
    localStorage.setItem(settingsKey, JSON.stringify({ version, ...readSettings(), ...change }));
  } catch {
    // The choice then lasts until the tab is closed.
  }
}
