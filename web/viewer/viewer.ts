// The viewer: it draws the models that a run gives, and works out nothing about the loop itself.
import { dock } from "./dock.ts";
import { type Child, element, h, render, reveal } from "./dom.ts";
import { fly, placesOfJobs } from "./flight.ts";
import { type Command, commandButton, keyList, moveInList, obey } from "./keys.ts";
import { Layout, type Pane } from "./layout.ts";
import { Classroom } from "./lesson.ts";
import { consolePane, detailPane } from "./lists.ts";
import { loopPane, phasesPane } from "./loop.ts";
import type { Texts, View } from "./models.ts";
import { PagePane } from "./page.ts";
import { type Content, iconButton, type Scene } from "./parts.ts";
import { Player, speeds } from "./player.ts";
import type { Editor, Options, Run, Showing, Viewer } from "./run.ts";
import { SourcePane } from "./source.ts";
import { timelinePane } from "./timeline.ts";

export function mount(parent: HTMLElement, options: Options): Viewer {
  return new Mounted(parent, options);
}

class Mounted implements Viewer {
  view: View | undefined;

  #options: Options;
  #texts: Texts;
  #root = element("div", "fl");
  #help = element("dialog", "fl-dialog");
  #quiz = element("dialog", "fl-pane fl-quiz");
  #sky = element("div", "fl-sky");
  #problem = "";
  /** What the lists were last scrolled for. */
  #followed = { cursor: -1, panes: "" };

  #redraw = () => this.#render();
  #fail = (error: unknown) => {
    if (this.#options.onError) this.#options.onError(error);
    else this.#problem = error instanceof Error ? error.message : String(error);
    this.#render();
  };
  #layout = new Layout(this.#redraw);
  #source = new SourcePane();
  #page = new PagePane(this.#redraw);
  #player: Player = new Player({
    width: () => this.#layout.width,
    draw: (run, view) => this.#draw(run, view),
    rest: (view) => this.#options.onStep?.(view),
    fail: this.#fail,
  });
  #classroom = new Classroom({ player: this.#player, redraw: this.#redraw, close: () => this.#closeQuiz(), fail: this.#fail });
  #commands = this.#makeCommands();

  constructor(parent: HTMLElement, options: Options) {
    [this.#options, this.#texts] = [options, options.texts];
    this.#sky.inert = true;
    parent.append(this.#root);
    document.addEventListener("keydown", (event) => this.view && this.#onKey(event));
    const measure = () => {
      this.#layout.measure(this.#root, options.compact === true);
      this.#render();
    };
    new ResizeObserver(measure).observe(this.#root);
    measure();
  }

  show(run: Run, showing: Showing = {}): Promise<void> {
    const [fresh, before] = [run !== this.#player.run, this.#classroom.lesson];
    this.#classroom.set(showing.lesson, fresh);
    // A lesson that asks for a click needs its page in sight.
    if (fresh && showing.lesson?.example !== before?.example) this.#layout.tab = showing.lesson?.do ? "page" : undefined;
    this.#problem = "";
    if (fresh) this.#quiz.open = false;
    return this.#player.show(run, showing);
  }

  setTexts(texts: Texts): void {
    this.#texts = texts;
    this.#render();
  }

  setEditor(editor: Editor | undefined): void {
    this.#source.editor = editor;
    this.#render();
  }

  pause(): void {
    this.#player.pause();
  }

  #makeCommands() {
    const [player, layout] = [this.#player, this.#layout];
    const command = (text: keyof Texts, keys: string[], run: () => void): Command => ({ text, keys, run });
    const grain = (id: "statement" | "callback" | "task" | "frame", key: string) =>
      command(id, [key], () => {
        player.grain = id;
        this.#render();
      });
    const speed = (by: number) => () => {
      player.speed = speeds[speeds.indexOf(player.speed) + by] ?? player.speed;
      this.#render();
    };
    return {
      play: command("play", [" ", "F8"], () => player.toggle()),
      forward: command("forward", ["ArrowRight", "F10"], () => player.forward()),
      back: command("back", ["ArrowLeft", "F7"], () => player.back()),
      over: command("over", ["O"], () => player.forward("over")),
      out: command("out", ["U"], () => player.forward("out")),
      start: command("start", ["Home"], () => player.go(0)),
      end: command("end", ["End"], () => player.end()),
      again: command("again", ["R"], () => player.replay()),
      statement: grain("statement", "1"),
      callback: grain("callback", "2"),
      task: grain("task", "3"),
      frame: grain("frame", "4"),
      slower: command("slower", ["["], speed(-1)),
      faster: command("faster", ["]"], speed(1)),
      zoomIn: command("zoomIn", ["+", "="], () => player.zoomBy(1 / 4)),
      zoomOut: command("zoomOut", ["-"], () => player.zoomBy(4)),
      fit: command("fit", ["0"], () => player.zoomBy(undefined)),
      tab: command("nextTab", ["D"], () => layout.turn(1)),
      predict: command("quiz", ["G"], () => this.#openQuiz()),
      answer: command("toggleAnswer", ["A"], () => this.#classroom.toggleAnswer()),
      order: command("nextOrder", ["X"], () => this.#nextOrder()),
      theme: command("theme", ["T"], () => this.#switchTheme()),
      help: command("help", ["?"], () => this.#showKeys()),
    };
  }

  /** The commands that this run has a use for. */
  #offered(): Command[] {
    const [{ predict, answer, order }, { run }] = [this.#commands, this.#player];
    const useless = [!run?.predict && predict, !this.#classroom.lesson?.answer && answer, !run?.reorder && order];
    return Object.values(this.#commands).filter((command) => !useless.includes(command));
  }

  #nextOrder(): void {
    const orders = this.view?.orders.rows ?? [];
    const next = orders[(orders.findIndex((order) => order.playing) + 1) % orders.length];
    if (!next) return;
    this.#layout.open("orders");
    this.#player.reorder(next.schedule);
  }

  #switchTheme(): void {
    const theme = getComputedStyle(document.documentElement).colorScheme === "dark" ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    this.#options.onTheme?.(theme);
  }

  #showKeys(): void {
    const texts = this.#texts;
    this.#renderDialog(this.#help, texts.keysTitle, () => this.#help.close(), [keyList(texts, this.#offered()), h("p.fl-note", {}, texts.virtual)]);
    this.#help.showModal();
  }

  #openQuiz(): void {
    this.#classroom.ask();
    this.#quiz.open = true;
    this.#render();
    this.#quiz.querySelector<HTMLElement>(".fl-sheet")?.focus();
  }

  #closeQuiz(): void {
    this.#quiz.open = false;
    this.#render();
    this.#player.refresh(); // a guess may have changed the run
    this.#root.querySelector<HTMLElement>(".fl-sentence")?.focus();
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#quiz.open) obey(event, this.#offered(), this.#player.busy);
    else if (event.key === "Escape" && !event.defaultPrevented) this.#closeQuiz();
    else if (event.key === "Backspace" && this.#quiz.contains(document.activeElement)) this.#classroom.takeBack();
    else if (moveInList(event)) event.preventDefault();
  }

  async #draw(run: Run, view: View): Promise<void> {
    await Promise.all([this.#source.prepare(run, view), this.#page.prepare(run, view, this.#player.revision)]);
    if (run !== this.#player.run) return;
    const stepped = view.steps.cursor !== this.view?.steps.cursor && !this.#player.flowing;
    const before = stepped && placesOfJobs(this.#root);
    this.view = view;
    this.#render();
    if (before) fly(this.#root, this.#sky, before);
  }

  #render(): void {
    const [root, texts, { view }, { slots }] = [this.#root, this.#texts, this, this.#options];
    const scene = view && { view, texts, player: this.#player, open: (tab: string) => this.#layout.open(tab) };
    const { predict, theme, help } = this.#commands;
    const canPredict = this.#player.run?.predict !== undefined;
    const focused = document.activeElement;
    const homes = [".fl-scroll", ".fl-chart", ".fl-pane", ".fl-sentence"].map((selector) => root.contains(focused) && focused?.closest(selector));
    root.dataset.size = this.#layout.size;
    render(
      root,
      h(
        "header.fl-top",
        {},
        slots?.start,
        h("span.fl-spring"),
        canPredict && !this.#classroom.lesson && h("button.fl-button.fl-predict", { onclick: predict.run }, texts.predict),
        slots?.end,
        commandButton(texts, "theme", theme, { key: "theme" }),
        commandButton(texts, "help", help, { key: "help" }),
      ),
      h(
        "main.fl-main",
        {},
        this.#problem && h("p.fl-problem", { role: "alert" }, this.#problem),
        this.#classroom.bar(texts, canPredict && this.#classroom.lesson ? predict.run : undefined),
        this.#layout.draw(texts, this.#panes(scene), this.#quiz.open && this.#quiz),
        scene && !this.#quiz.open && dock(scene, this.#commands),
      ),
      this.#help,
      this.#sky,
    );
    if (this.#quiz.open) this.#renderDialog(this.#quiz, texts.quiz, () => this.#closeQuiz(), this.#classroom.sheet(texts));
    if (view) this.#follow(view);
    if (focused instanceof HTMLElement && focused !== document.body && document.activeElement === document.body) {
      const heirs = [focused, this.#quiz.querySelector("[data-next]"), ...homes, root.querySelector(".fl-sentence")];
      heirs.find((heir): heir is HTMLElement => heir instanceof HTMLElement && heir.isConnected)?.focus({ preventScroll: true });
    }
  }

  #renderDialog(dialog: HTMLDialogElement, title: string, close: () => void, body: Child): void {
    const hadLines = dialog.querySelector("[data-next]") !== null;
    dialog.ariaLabel = title;
    const header = h("div.fl-title", {}, h("h2", {}, title), iconButton("close", this.#texts.close, { onclick: close }));
    render(dialog, header, h("div.fl-scroll.fl-sheet", { tabindex: 0, role: "group", "aria-label": title }, body));
    if (!hadLines) dialog.querySelector<HTMLElement>("[data-next]")?.focus();
  }

  #panes(s: Scene | undefined): Pane[] {
    const { slots } = this.#options;
    const pane = (id: string, title: string, content: () => Content, slot?: HTMLElement): Pane => ({
      id,
      title,
      content() {
        const made = content();
        return { ...made, tools: [made.tools, slot] };
      },
    });
    const source = pane("source", this.#texts.source, () => this.#source.content(s, this.#texts.source), slots?.source);
    if (!s) return [source];
    const { page, phases, places, details, timeline } = s.view;
    const shown = page && places.some(({ id, needed }) => id === "page" && needed);
    return [
      source,
      pane("loop", "", () => loopPane(s, this.#layout.size !== "wide")),
      pane("console", s.view.console.title, () => consolePane(s), slots?.console),
      ...(shown ? [pane("page", page.title, () => this.#page.content(s, page, this.#source.mainText))] : []),
      ...(phases ? [pane("page", phases.title, () => phasesPane(s, phases))] : []),
      ...details.map((tab) => pane(tab.id, tab.label, () => detailPane(s, tab))),
      pane("timeline", timeline.title, () => timelinePane(s, this.#commands)),
    ];
  }

  /** Scrolls each list to what the step is about, and otherwise leaves it where the reader put it. */
  #follow(view: View): void {
    const root = this.#root;
    const shown = root.querySelector<HTMLElement>(".fl-panes")?.dataset;
    const panes = `${this.#layout.size} ${shown?.front} ${shown?.enlarged} ${view.console.total}`;
    const moved = view.steps.cursor !== this.#followed.cursor || panes !== this.#followed.panes;
    this.#followed = { cursor: view.steps.cursor, panes };
    this.#source.mark(view.source, moved);
    if (!moved) return;
    root.querySelector(".fl-console")?.scrollTo(0, 1e9);
    root.querySelector(".fl-sentence")?.scrollTo(0, 0);
    for (const list of root.querySelectorAll(".fl-list")) reveal(list, list.querySelector("[data-focus], [data-changed]"));
    for (const tab of root.querySelectorAll<HTMLElement>('.fl-tab:is([aria-selected="true"], [aria-pressed="true"])')) {
      tab.parentElement?.scrollTo(tab.offsetLeft + (tab.offsetWidth - tab.parentElement.clientWidth) / 2, 0);
    }
  }
}
