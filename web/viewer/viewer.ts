import type { View } from "./models.ts";
import type { Options, Viewer } from "./run.ts";

export function mount(element: HTMLElement, options: Options): Viewer {
  let view: View | undefined;
  const sentence = document.createElement("p");
  element.append(...Object.values(options.slots ?? {}), sentence);
  return {
    async show(run, { cursor = 0 } = {}) {
      view = await run.view({ cursor: cursor === "end" ? Number.MAX_SAFE_INTEGER : cursor });
      sentence.textContent = view.sentence.text;
    },
    setTexts(texts) {
      options.texts = texts;
    },
    setEditor(editor) {
      if (editor) element.append(editor.element);
    },
    pause() {},
    get view() {
      return view;
    },
  };
}
