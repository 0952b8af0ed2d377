// The script of a report: the viewer, over the recording that the page holds. "#step=N" in its address is the cursor.
import { element, h, render } from "./dom.ts";
import type { Texts } from "./models.ts";
import { openRecording } from "./recording.ts";
import { mount } from "./viewer.ts";

const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";
const { title, texts }: { title: string; texts: Texts } = JSON.parse(textOf("run"));

function addressed(): number | "end" | undefined {
  const step = new URLSearchParams(location.hash.slice(1)).get("step") ?? "";
  return step === "end" ? step : /^\d+$/.test(step) ? Number(step) : undefined;
}

async function open(): Promise<void> {
  const packed = atob(textOf("recording"));
  const run = await openRecording(new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i)));
  const [start, notice] = [element("div", "fl-brand"), run.notices.join(" ")];
  render(start, h("b", {}, "frameloop"), h("h1", {}, title), notice && h("p.fl-notice", { tabindex: 0 }, notice));
  let timer = 0;
  const viewer = mount(document.body, {
    texts,
    slots: { start },
    onStep({ steps }) {
      // Browsers refuse a flood of changes to the address, and the reader may type another meanwhile.
      const { hash } = location;
      clearTimeout(timer);
      timer = window.setTimeout(() => hash === location.hash && history.replaceState(null, "", `#step=${steps.cursor}`), 150);
    },
  });
  addEventListener("hashchange", () => viewer.show(run, { cursor: addressed() }));
  await viewer.show(run, { cursor: addressed(), lesson: run.lesson });
}

open().catch(() => render(document.body, h("p.fl-problem", { role: "alert" }, texts.unreadable)));
