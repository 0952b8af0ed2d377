// CodeMirror, as the viewer's editor. It is fetched after the page has been drawn.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { htmlLanguage } from "@codemirror/lang-html";
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, placeholder, WidgetType } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Source } from "../viewer/models.ts";
import type { Editor } from "../viewer/run.ts";
import { element } from "./dom.ts";
import { say } from "./words.ts";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.comment, color: "var(--comment)" },
  { tag: [tags.tagName, tags.angleBracket], color: "var(--tag)" },
  { tag: [tags.attributeName, tags.typeName], color: "var(--attribute)" },
]);

const setMarks = StateEffect.define<DecorationSet>();

/** Marks belong to the text that ran, so an edit takes them away. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (before, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? (change.docChanged ? Decoration.none : before),
  provide: (field) => EditorView.decorations.from(field),
});

class ErrorNote extends WidgetType {
  constructor(readonly text: string) {
    super();
  }
  override eq(other: ErrorNote): boolean {
    return other.text === this.text;
  }
  override toDOM(): HTMLElement {
    return element("div", { class: "site-error" }, this.text);
  }
}

export interface Listeners {
  onEdit(source: string): void;
  onRun(): void;
}

export class CodeEditor implements Editor {
  readonly element = element("div", { class: "site-editor" });
  readonly #view = new EditorView({ parent: this.element });
  readonly #dress = new Compartment();
  #name = "";

  constructor(readonly listeners: Listeners) {}

  /** Shows another text, with an undo history of its own. */
  load(name: string, source: string): void {
    this.#name = name;
    const run = () => {
      this.listeners.onRun();
      return true;
    };
    const extensions = [
      keymap.of([{ key: "Mod-Enter", run }, { key: "Escape", run: () => this.#leave() }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      [EditorView.lineWrapping, lineNumbers(), history(), indentOnInput(), bracketMatching(), syntaxHighlighting(colours), marks],
      this.#dress.of(this.#dressing()),
      EditorView.updateListener.of((update) => update.docChanged && this.listeners.onEdit(update.state.doc.toString())),
    ];
    this.#view.setState(EditorState.create({ doc: source, extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** Follows the kind of file, which an edit can change, and the reader's language. */
  redress(name = this.#name, always = false): void {
    if (name === this.#name && !always) return;
    this.#name = name;
    this.#view.dispatch({ effects: this.#dress.reconfigure(this.#dressing()) });
  }

  #dressing(): Extension {
    return [
      /\.html?$/i.test(this.#name) ? htmlLanguage : /\.[cm]?tsx?$/i.test(this.#name) ? typescriptLanguage : javascriptLanguage,
      placeholder(say("site.editor.placeholder")),
      EditorView.contentAttributes.of({ "aria-label": say("site.editor.label"), tabindex: "0" }),
    ];
  }

  focus(): void {
    this.#view.focus();
  }

  /** Tab indents, so Escape is the way out. It gives the keys back to the viewer. */
  #leave(): boolean {
    const exit = element("span", { tabindex: "-1" });
    exit.onblur = () => setTimeout(() => exit.remove());
    this.element.append(exit);
    exit.focus({ preventScroll: true });
    return true;
  }

  mark({ running, origin, errors, role }: Source, file: string): void {
    const { doc } = this.#view.state;
    const lineAt = (at?: { file?: string; line: number }) => (at && (at.file ?? file) === file && at.line >= 1 && at.line <= doc.lines ? doc.line(at.line) : undefined);
    const [runningLine, originLine, error] = [lineAt(running), lineAt(origin), errors?.[file]];
    const errorLine = lineAt(error);
    const found: Range<Decoration>[] = [];
    if (runningLine) found.push(Decoration.line({ class: "site-running", attributes: { style: `--role: var(--${role})`, "aria-current": "step" } }).range(runningLine.from));
    if (originLine) found.push(Decoration.line({ class: "site-origin" }).range(originLine.from));
    if (error && errorLine) found.push(Decoration.widget({ widget: new ErrorNote(error.text), block: true, side: 1 }).range(errorLine.to));
    const effects: StateEffect<unknown>[] = [setMarks.of(Decoration.set(found, true))];
    const shown = runningLine ?? errorLine ?? originLine;
    this.#view.dispatch({ effects });
    if (shown && !this.#view.hasFocus) this.#reveal(shown.from);
  }

  /** CodeMirror's own way would also scroll the article around an embedded frame. */
  #reveal(position: number): void {
    const scroller = this.#view.scrollDOM;
    const { top, bottom, height } = this.#view.lineBlockAt(position);
    if (top < scroller.scrollTop || bottom + height > scroller.scrollTop + scroller.clientHeight) scroller.scrollTop = top - (scroller.clientHeight - height) / 2;
  }
}
