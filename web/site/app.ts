// The site: one program at a time, in the editor, the engine, the viewer and the address.
import type { Lesson } from "../viewer/models.ts";
import { openRecording } from "../viewer/recording.ts";
import type { Showing, Viewer } from "../viewer/run.ts";
import { mount } from "../viewer/viewer.ts";
import { askBrowser } from "./ask.ts";
import { chooseDraft, chooseExample, share } from "./dialogs.ts";
import { download } from "./dom.ts";
import { type Downloads, kept } from "./downloads.ts";
import type { CodeEditor } from "./editor.ts";
import { Ended, Engine } from "./engine.ts";
import { fits, type Link, readLink, type Work, writeLink } from "./link.ts";
import { LiveRun, type Preview, type Surroundings } from "./live.ts";
import type { Edition, Example, Host, Language, Manifest, Reading } from "./manifest.ts";
import { Notices } from "./notices.ts";
import { allDrafts, changeSettings, Draft, findDraft, type Stored } from "./store.ts";
import { type Commands, Toolbar } from "./toolbar.ts";
import { message, Problem, say, setTexts } from "./words.ts";

// In milliseconds. Browsers refuse a flood of changes to the address.
const typingPause = 40;
const addressPause = 350;
const mostFileBytes = 2_000_000;

export async function fetchEdition(manifest: Manifest, language: Language): Promise<Edition> {
  const { body } = await kept(manifest.assets[`${language}.json`].path);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

const isTypeScript = (name: string): boolean => /\.[cm]?tsx?$/i.test(name);
const unsteered = { actions: undefined, inputs: undefined, schedule: undefined };

export class App {
  readonly manifest: Manifest;
  readonly #notices = new Notices();
  readonly #toolbar: Toolbar;
  readonly #viewer: Viewer;
  readonly #around: Surroundings;
  #editor: CodeEditor | undefined;

  #work: Work = { name: "untitled.js", source: "", host: "browser" };
  /** Where edits go. A link or an example has none until its first edit. */
  #draft: Draft | undefined;
  #unsaved = false;
  /** The address is a link that could not be opened. It stays, since a reload may bring a version that can. */
  #refused = false;
  #run: LiveRun | undefined;
  /** Each counts the times that it has begun, so that one that has been overtaken can give up. */
  #turns = { visit: 0, run: 0, address: 0 };
  #timers = { run: 0, address: 0 };
  #step: number | undefined;

  constructor(
    downloads: Downloads,
    public edition: Edition,
    public language: Language,
    readonly embedded: boolean,
  ) {
    this.#speak();
    this.manifest = downloads.manifest;
    downloads.onProgress = (name, share) => this.#notices.progress(name, share);
    const [engine, aside] = [new Engine(downloads), new Engine(downloads)];
    engine.onBusy = () => this.#updateToolbar();
    this.#around = { engine, aside, viewport: this.manifest.viewport, language: () => this.language, onChange: (run) => this.#runChanged(run) };
    this.#toolbar = new Toolbar(this.#commands(), embedded);
    this.#viewer = mount(document.body, {
      texts: edition.viewer,
      slots: this.#toolbar.slots,
      compact: embedded,
      onStep: ({ steps }) => {
        this.#step = steps.cursor === steps.opening ? undefined : steps.cursor;
        this.#writeAddressSoon();
        this.#updateToolbar();
      },
      onTheme: (theme) => changeSettings({ theme }),
      onError: (error) => this.#fail(error),
    });
    document.body.append(this.#notices.element);
    addEventListener("popstate", () => this.#try(() => this.#visit()));
    addEventListener("beforeunload", (event) => this.#unsaved && !embedded && event.preventDefault());
    addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.defaultPrevented) this.#try(() => this.#start({ play: true }));
    });
  }

  /** Resolves when the first program is on the screen. */
  start(): Promise<void> {
    return this.#visit().catch((error) => this.#fail(error));
  }

  /** Opens what the address and the history's entry say. */
  async #visit(): Promise<void> {
    const turn = ++this.#turns.visit;
    this.#turns.address++;
    clearTimeout(this.#timers.address);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    let link: Link = {};
    let problem: unknown;
    try {
      link = await readLink(location.hash);
      if (link.example !== undefined && !this.#find(link.example)) throw new Problem(message("site.link.no-example", { name: link.example.slice(0, 60) }));
    } catch (error) {
      [link, problem] = [{}, error];
    }
    if (turn !== this.#turns.visit) return;
    const bare = !link.work && !link.example && !this.embedded && !problem;
    const own = findDraft(history.state?.draft ?? "") ?? (bare && !history.state ? allDrafts().find((draft) => draft.work) : undefined);
    this.#refused = problem !== undefined;
    this.#notices.set("link", problem instanceof Error ? { text: problem.message, problem: true } : undefined);
    if (own?.work) {
      // The address is written a little after the draft, so its input and its step may belong to an earlier text.
      const current = link.work?.source === own.work.source && link.work.host === own.work.host;
      return this.#open(current && link.work ? link.work : own.work, own, current ? link.step : undefined);
    }
    const example = this.#find(link.example ?? this.manifest.defaultExample);
    return this.#open(link.work ?? (example ? workOf(example) : this.#work), undefined, link.step);
  }

  #commands(): Commands {
    const leaveFor = (work: Work, draft?: Stored) => this.#try(() => this.#go(work, draft));
    return {
      examples: () => chooseExample(this.edition.examples, this.#run?.reading.lesson?.example, (example) => leaveFor(workOf(example))),
      drafts: () => chooseDraft(this.language, (draft) => draft.work && leaveFor(draft.work, draft)),
      fresh: () => this.#try(() => this.#go({ name: "untitled.js", source: "", host: this.#work.host }, undefined, true)),
      open: (file) =>
        this.#try(async () => {
          if (file.size > mostFileBytes) throw new Problem(message("site.problem.large-file", { name: file.name }));
          await this.#go({ name: file.name, source: await file.text(), host: this.#work.host });
        }),
      host: (host) => this.#switchHost(host),
      typescript: (on) => this.#edit({ name: this.#work.name.replace(/\.\w*$/, on ? ".ts" : ".js") }),
      language: () => this.#try(() => this.#switchLanguage()),
      share: () =>
        share({
          work: this.#work,
          example: this.#example()?.name,
          step: this.#step,
          language: this.language,
          onQuestion: (question) => this.#setQuestion(question),
          onReport: () => this.#try(() => this.#report()),
        }),
      run: () => this.#try(() => this.#start({ play: true })),
      stop: () => this.#try(() => this.#stop()),
      ask: () => this.#try(() => this.#ask()),
    };
  }

  #find(name: string): Example | undefined {
    return this.edition.examples.find((example) => example.name === name);
  }

  /** The example that the work is, with nothing added. */
  #example(): Example | undefined {
    const { name, source, host, question, actions, inputs, schedule } = this.#work;
    if (question || actions?.length || inputs?.length || schedule) return undefined;
    return this.edition.examples.find(({ text, reading }) => text.name === name && text.source === source && reading.host === host);
  }

  /** Leaves for another program, in a new entry of the history. */
  async #go(work: Work, draft?: Stored, typing = false): Promise<void> {
    if (this.#unsaved && !confirm(say("site.drafts.leave"))) return;
    await this.#writeAddress();
    history.pushState({ draft: draft?.id }, "");
    this.#refused = false;
    this.#notices.set("link");
    const opened = this.#open(work, draft);
    if (typing) (await this.#loadEditor()).focus();
    await opened;
  }

  async #open(work: Work, draft: Stored | undefined, step?: number): Promise<void> {
    [this.#work, this.#draft, this.#step, this.#unsaved] = [work, draft && new Draft(draft), step, false];
    this.#notices.set("storage");
    this.#editor?.load(work.name, work.source);
    void this.#writeAddress();
    const editing = () => void this.#loadEditor().catch((error) => this.#fail(error));
    if (!this.#example()) editing(); // an example can be read without it, and its recording is to come first
    try {
      await this.#start({ cursor: step });
    } finally {
      editing();
    }
  }

  async #loadEditor(): Promise<CodeEditor> {
    const { CodeEditor } = await import("./editor.ts");
    if (!this.#editor) {
      this.#editor = new CodeEditor({ onEdit: (source) => this.#edit({ source }), onRun: () => this.#try(() => this.#start({ play: true })) });
      this.#editor.load(this.#run?.reading.file ?? this.#work.name, this.#work.source);
      this.#viewer.setEditor(this.#editor);
    }
    return this.#editor;
  }

  #edit(change: Partial<Work>): void {
    // The link or the example stays in the history, just before its edited copy.
    if (!this.#draft && !this.embedded && this.#work.source.trim()) history.pushState(null, "");
    this.#work = { ...this.#work, ...unsteered, ...change };
    this.#viewer.pause();
    this.#save();
    this.#turns.run++;
    clearTimeout(this.#timers.run);
    this.#timers.run = window.setTimeout(() => this.#try(() => this.#start({ cursor: "end" })), typingPause);
    this.#writeAddressSoon();
  }

  #save(): void {
    this.#draft ??= new Draft();
    try {
      this.#draft.save(this.#work);
      this.#unsaved = false;
    } catch {
      this.#unsaved = true;
    }
    this.#notices.set("storage", this.#unsaved && !this.embedded ? { text: say("site.drafts.not-kept"), problem: true } : undefined);
    if (history.state?.draft !== this.#draft.id) history.replaceState({ draft: this.#draft.id }, "");
  }

  #switchHost(host: Host): void {
    if (this.#run?.reading.page && host !== "browser") {
      this.#notices.set("run", { text: say("site.page-on-node") });
      this.#updateToolbar();
      return;
    }
    this.#work = { ...this.#work, ...unsteered, host };
    if (this.#draft) this.#save();
    const steps = this.#viewer.view?.steps;
    this.#try(() => this.#start({ cursor: steps && steps.cursor === steps.last ? "end" : undefined })); // so that two hosts' outputs are a click apart
  }

  #setQuestion(question: string | undefined): void {
    this.#work = { ...this.#work, question };
    if (this.#draft) this.#save();
    this.#try(() => this.#start({}));
  }

  /** Runs the work from its start, in place of whatever was running. */
  async #start(showing: Showing): Promise<void> {
    const turn = ++this.#turns.run;
    clearTimeout(this.#timers.run);
    if (showing.play) this.#work = { ...this.#work, ...unsteered };
    const [example, { engine }] = [this.#example(), this.#around];
    this.#notices.set("run");
    this.#updateToolbar();
    await this.#run?.close();
    const preview = example && !engine.started ? await previewOf(example) : undefined;
    const reading = example?.reading ?? (await this.#read());
    if (turn !== this.#turns.run) return;

    this.#work = { ...this.#work, host: reading.host };
    const run = new LiveRun(this.#work, reading, this.#around, preview);
    const { offer } = reading;
    const lesson = this.#lesson(reading);
    this.#run = run;
    this.#editor?.redress(reading.file);
    document.title = `${lesson?.title ?? reading.file} – frameloop`;
    if (offer) this.#notices.set("run", { text: offer.text, action: { label: offer.button, act: () => this.#switchHost(offer.host) } });
    await this.#viewer.show(run, { ...showing, lesson });
    if (run !== this.#run) return;
    // An article's reader may never touch its frame, so there the engine waits until it is needed.
    if (!preview) run.searchSoon();
    else if (!this.embedded) this.#try(() => run.catchUp());
  }

  async #read(): Promise<Reading> {
    const { name, source, host } = this.#work;
    return (await this.#around.engine.ask({ op: "read", text: { name, source, host, saved: isTypeScript(name) }, lang: this.language })).read;
  }

  #lesson({ lesson }: Reading): Lesson | undefined {
    const { question } = this.#work;
    return question ? { question, do: lesson?.do, held: !lesson?.do } : lesson;
  }

  #runChanged(run: LiveRun): void {
    if (run !== this.#run || run.closed || run.work.source !== this.#work.source) return;
    this.#work = run.work;
    this.#writeAddressSoon();
    void this.#viewer.show(run);
  }

  async #stop(): Promise<void> {
    const run = this.#run;
    if (this.#around.aside.busy) this.#around.aside.end(message("stop.button"));
    if (!run || run.closed) return this.#around.engine.free(message("stop.button"));
    if (!this.#stoppable) return;
    this.#viewer.pause();
    await run.stop();
    if (run === this.#run) await this.#viewer.show(run, { cursor: "end" });
  }

  async #ask(): Promise<void> {
    if (!this.#run || this.#run.closed || this.#run.work.source !== this.#work.source) await this.#start({});
    const run = this.#run;
    if (!run) return;
    this.#viewer.pause();
    const playOrder = async (schedule: string) => {
      await run.reorder(schedule);
      await this.#viewer.show(run, { cursor: "end" });
    };
    await askBrowser(run, (schedule) => this.#try(() => playOrder(schedule)));
  }

  async #report(): Promise<void> {
    if (!this.#run) return;
    const { config } = this.#run;
    this.#notices.set("report", { text: say("window.notice.exporting") });
    try {
      const { text } = await this.#around.aside.ask({ op: "report", config, lang: this.language });
      download(config.file.replace(/\.\w+$/, ".report.html"), text);
    } finally {
      this.#notices.set("report");
    }
  }

  async #switchLanguage(): Promise<void> {
    const language = this.language === "en" ? "zh" : "en";
    const edition = await fetchEdition(this.manifest, language);
    const example = this.#example();
    [this.language, this.edition] = [language, edition];
    changeSettings({ language });
    this.#speak();
    this.#toolbar.relabel();
    this.#viewer.setTexts(edition.viewer);
    this.#editor?.redress(undefined, true);
    const translated = example && !this.#draft && this.#find(example.name);
    await (translated ? this.#open(workOf(translated), undefined, this.#step) : this.#start({ cursor: this.#step }));
  }

  #speak(): void {
    setTexts(this.edition.texts);
    document.documentElement.lang = this.language === "zh" ? "zh-CN" : "en";
  }

  get #stoppable(): boolean {
    return this.#run !== undefined && !this.#run.over;
  }

  #updateToolbar(): void {
    const { host, name } = this.#work;
    this.#toolbar.update({ host, typescript: this.#run?.reading.page ? undefined : isTypeScript(name), stoppable: this.#stoppable, address: location.href.replace("&embed=1", "") });
  }

  #writeAddressSoon(): void {
    clearTimeout(this.#timers.address);
    this.#timers.address = window.setTimeout(() => void this.#writeAddress(), addressPause);
  }

  /** The address is always a link to what is on the screen, since people copy it from there. */
  async #writeAddress(): Promise<void> {
    clearTimeout(this.#timers.address);
    const [turn, work, example] = [++this.#turns.address, this.#work, this.#example()?.name];
    if (this.#refused && example) return;
    const look = this.embedded ? { embed: true, language: this.language } : {};
    const fragment = await writeLink({ ...(example ? { example } : { work }), step: this.#step, ...look });
    if (turn !== this.#turns.address) return;
    history.replaceState({ draft: this.#draft?.id }, "", fits(fragment, work) ? fragment : await writeLink(look));
    this.#updateToolbar();
  }

  #try(action: () => Promise<void>): void {
    action().catch((error) => this.#fail(error));
  }

  #fail(error: unknown): void {
    if (error instanceof Ended && error.said.id === "stop.closed") return;
    const text = error instanceof Error ? error.message : String(error);
    const again = { label: say("site.try-again"), act: () => this.#try(() => this.#start({ cursor: this.#step })) };
    const download = error instanceof Problem && error.said.id === "site.problem.download";
    this.#notices.set("run", { text: error instanceof Problem && !(error instanceof Ended) ? text : say("site.problem.run", { cause: text }), problem: true, action: download ? again : undefined });
  }
}

function workOf({ text, reading }: Example): Work {
  return { name: text.name, source: text.source, host: reading.host };
}

/** Without its recording, an example only has to wait for the engine. */
async function previewOf({ recording, whole }: Example): Promise<Preview | undefined> {
  try {
    return { run: await openRecording(await (await kept(recording)).arrayBuffer()), whole };
  } catch {
    return undefined;
  }
}
