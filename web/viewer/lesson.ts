// Predict, then reveal: the question over the panes, and the quiz.
import { type Child, h } from "./dom.ts";
import type { Lesson, Quiz, Texts, Verdict } from "./models.ts";
import { ink } from "./parts.ts";
import type { Player } from "./player.ts";

export interface Teacher {
  player: Player;
  redraw(): void;
  close(): void;
  fail(error: unknown): void;
}

export class Classroom {
  lesson: Lesson | undefined;
  #teacher: Teacher;
  #revealed = false;
  #quiz: Quiz | undefined;
  #verdict: Verdict | undefined;
  /** Indexes of the quiz's lines, in the student's order. */
  #guess: number[] = [];

  constructor(teacher: Teacher) {
    this.#teacher = teacher;
  }

  set(lesson: Lesson | undefined, fresh: boolean): void {
    const other = lesson?.example !== this.lesson?.example || !lesson;
    if (fresh && other) [this.#revealed, this.#verdict] = [false, undefined];
    if (fresh || lesson) this.lesson = lesson;
  }

  toggleAnswer(): void {
    [this.#revealed, this.#verdict] = [!this.#revealed, undefined];
    this.#teacher.redraw();
  }

  bar(texts: Texts, predict: (() => void) | undefined): Child {
    const [lesson, verdict] = [this.lesson, this.#verdict];
    if (!lesson && !verdict) return undefined;
    return h(
      "section.fl-lesson",
      { "aria-label": texts.lesson },
      lesson?.title && h("h2", {}, lesson.title),
      h(
        "div.fl-question",
        { tabindex: 0, "aria-live": "polite" },
        h("p", {}, lesson?.question),
        this.#revealed && h("p.fl-answer", {}, lesson?.answer),
        verdict && h("p.fl-piece", { style: ink(verdict.role) }, verdict.text),
      ),
      predict && h("button.fl-button", { "data-primary": true, onclick: predict }, texts.predict),
      lesson?.answer && h("button.fl-button", { "aria-pressed": this.#revealed, onclick: () => this.toggleAnswer() }, texts.answer),
    );
  }

  /** Goes back to before any output, and fetches the lines to put in order. */
  async ask(): Promise<void> {
    [this.#quiz, this.#verdict, this.#guess, this.#revealed] = [undefined, undefined, [], false];
    await this.#teacher.player.rewind();
    await this.#fetch();
  }

  async #fetch(guess?: string[]): Promise<void> {
    try {
      this.#quiz = await this.#teacher.player.predict(guess);
      this.#teacher.redraw();
    } catch (error) {
      this.#teacher.close();
      this.#teacher.fail(error);
    }
  }

  takeBack(place = this.#guess.length - 1): void {
    if (!this.#quiz?.verdict) this.#guess.splice(place, 1);
    this.#teacher.redraw();
  }

  /** What has "data-next" gets the focus when the button that had it has gone. */
  sheet(texts: Texts): Child {
    const [quiz, guess] = [this.#quiz, this.#guess];
    if (!quiz) return h("p", { role: "status" }, texts.quizWait);
    const { lines, verdict } = quiz;
    const said = h("p", { role: "status", style: ink(verdict?.role), "data-verdict": verdict?.right.toString() }, verdict?.text ?? quiz.hint);
    if (lines.length === 0) return said;
    const column = (title: string, items: Child) => h("div", {}, h("h3", {}, title), h("ol.fl-slots", { style: `--count:${lines.length}` }, items));
    const judged = (place: number) => verdict && (place < verdict.agreed ? "right" : place === verdict.agreed && "wrong");
    const put = (index: number) => {
      guess.push(index);
      this.#teacher.redraw();
    };
    const placed = guess.map((index, place) =>
      h("li", { key: index }, h("button", { "data-judged": judged(place), "aria-disabled": verdict && true, onclick: () => this.takeBack(place) }, lines[index])),
    );
    const left = lines.map((line, index) => !guess.includes(index) && h("li", { key: index }, h("button", { "data-next": true, onclick: () => put(index) }, line)));
    const printed = verdict?.printed.map((line) => h("li", {}, h("span", {}, line)));
    const ready = guess.length === lines.length;
    const go = () => (verdict ? this.#reveal(verdict) : ready && this.#fetch(guess.map((index) => lines[index] ?? "")));
    return [
      said,
      h("div.fl-columns", {}, verdict ? column(texts.quizPrinted, printed) : column(texts.quizLines, left), column(texts.quizGuess, placed)),
      h(
        "footer",
        {},
        h("span.fl-note", {}, !verdict && texts.quizKeys),
        h("button.fl-button", { "data-primary": true, "data-next": true, "aria-disabled": !ready, onclick: go }, verdict?.button ?? texts.quizCheck),
      ),
    ];
  }

  #reveal(verdict: Verdict): void {
    const { player, close } = this.#teacher;
    this.#verdict = verdict;
    close();
    if (verdict.right) player.replay();
    else player.go(verdict.step);
  }
}
