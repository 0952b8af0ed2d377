// The gallery, the list of drafts, and sharing.
import { button, type Child, element, fill, openDialog } from "./dom.ts";
import { fits, type Link, type Work, writeLink } from "./link.ts";
import type { Example, Language } from "./manifest.ts";
import { allDrafts, deleteDraft, type Stored } from "./store.ts";
import { say } from "./words.ts";

export function chooseExample(examples: Example[], current: string | undefined, open: (example: Example) => void): void {
  const card = (example: Example) => {
    const link = element(
      "a",
      { href: `#example=${example.name}`, class: "site-card", "aria-current": String(example.name === current) },
      element("b", {}, example.title),
      element("span", {}, example.question),
    );
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog.close();
      open(example);
    };
    return element("li", {}, link);
  };
  const chapters = [...new Set(examples.map((example) => example.chapter))].map((chapter) =>
    element("section", {}, element("h3", {}, chapter), element("ul", { class: "site-cards" }, ...examples.filter((example) => example.chapter === chapter).map(card))),
  );
  const dialog = openDialog(say("window.examples.title"), "site-gallery", element("p", { class: "site-note" }, say("site.about")), ...chapters);
  const cards = [...dialog.querySelectorAll("a")];
  dialog.onkeydown = (event) => {
    const by = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    cards[cards.indexOf(document.activeElement as HTMLAnchorElement) + by]?.focus();
  };
  (cards.find((link) => link.ariaCurrent === "true") ?? cards[0]).focus();
}

export function chooseDraft(language: Language, open: (draft: Stored) => void): void {
  const row = (draft: Stored) => {
    const item = element("li", { class: "site-draft" });
    const { work, saved } = draft;
    const choose = () => {
      dialog.close();
      open(draft);
    };
    const excerpt = (work?.source ?? draft.entry).trim().slice(0, 200);
    const card = work ? button(undefined, choose, { class: "site-card" }) : element("div", { class: "site-card" });
    const title = work ? `${work.name} · ${new Date(saved).toLocaleString(language)}` : say("site.drafts.unreadable");
    fill(card, element("b", {}, title), element("code", {}, excerpt));
    let restore: (() => void) | undefined;
    const toggle = button(say("site.drafts.delete"), () => {
      if (restore) restore();
      restore = restore ? undefined : deleteDraft(draft);
      card.inert = restore !== undefined;
      toggle.textContent = restore ? say("site.drafts.undo") : say("site.drafts.delete");
    });
    fill(item, card, work && toggle);
    return item;
  };
  const rows = allDrafts().map(row);
  const hint = element("p", { class: "site-note" }, rows.length > 0 ? say("site.drafts.hint") : say("site.drafts.none"));
  const dialog = openDialog(say("window.toolbar.drafts"), "site-drafts", hint, rows.length > 0 && element("ul", {}, ...rows));
  dialog.querySelector<HTMLElement>("button.site-card")?.focus();
}

export interface Sharing {
  work: Work;
  /** The example that the work is, untouched. */
  example?: string;
  step?: number;
  language: Language;
  onQuestion(question: string | undefined): void;
  onReport(): void;
}

export function share({ work, example, step, language, onQuestion, onReport }: Sharing): void {
  const question = element("input", { type: "text", maxlength: "400", value: work.question ?? "", placeholder: say("site.share.question-hint") });
  const atStep = element("input", { type: "checkbox" });
  const [address, tag] = [0, 1].map(() => element("input", { type: "text", readonly: "" }));
  const status = element("p", { class: "site-note", role: "status" });
  const asked = () => question.value.trim() || undefined;
  atStep.checked = step !== undefined && !asked();

  let latest = 0;
  const update = async () => {
    const [turn, shared] = [++latest, { ...work, question: asked() }];
    const link: Link = { ...(example && !asked() ? { example } : { work: shared }), step: atStep.checked ? step : undefined };
    const [plain, embedded] = await Promise.all([writeLink(link), writeLink({ ...link, embed: true, language })]);
    if (turn !== latest) return;
    const [folder, fitting] = [location.origin + location.pathname, fits(embedded, shared)];
    const frame = element("iframe", { title: `frameloop: ${work.name}`, width: "100%", height: "600", loading: "lazy", style: "border: 0", src: folder + embedded });
    [address.value, tag.value] = fitting ? [folder + plain, frame.outerHTML] : ["", ""];
    status.textContent = fitting ? say("site.share.private") : say("site.share.too-long");
  };
  atStep.onchange = update;
  question.oninput = () => {
    if (asked()) atStep.checked = false; // a later step would give the answer away
    void update();
  };

  const field = (label: string, input: HTMLInputElement, after?: Child) => element("div", { class: "site-field" }, element("label", {}, element("b", {}, label), input), after);
  const copied = (label: string, input: HTMLInputElement, action: string) => {
    input.onfocus = () => input.select();
    const copy = async () => {
      if (!input.value) return;
      try {
        await navigator.clipboard.writeText(input.value);
        status.textContent = say("site.share.copied");
      } catch {
        input.focus();
        status.textContent = say("site.share.copy-by-hand");
      }
    };
    return field(label, input, button(action, copy, input === address ? { class: "site-button site-primary", autofocus: "" } : {}));
  };
  const report = () => {
    dialog.close();
    onReport();
  };
  const dialog = openDialog(
    say("site.share.title"),
    "site-share",
    copied(say("site.share.link"), address, say("site.share.copy-link")),
    copied(say("site.share.embed"), tag, say("site.share.copy-tag")),
    field(say("site.share.question"), question),
    step !== undefined && element("label", { class: "site-check" }, atStep, say("site.share.at-step")),
    element("div", { class: "site-field" }, status, button(say("site.share.report"), report)),
  );
  dialog.addEventListener("close", () => asked() !== work.question && onQuestion(asked()));
  void update();
}
