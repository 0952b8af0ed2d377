import { say } from "./words.ts";

export type Child = Node | string | false | undefined;

/** A string among the children is always text, never markup. */
export function element<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Record<string, string> = {}, ...children: Child[]): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(label: Child, act: () => unknown, attributes: Record<string, string> = {}): HTMLButtonElement {
  const made = element("button", { type: "button", class: "site-button", ...attributes }, label);
  made.onclick = () => act();
  return made;
}

/** Opens a modal dialog, which removes itself when it closes. The browser then gives the focus back. */
export function openDialog(title: string, kind: string, ...content: Child[]): HTMLDialogElement {
  const close = button("✕", () => dialog.close(), { class: "site-button site-close", "aria-label": say("window.dialog.close-tip") });
  const dialog = element(
    "dialog",
    { class: `site-dialog ${kind}`, "aria-label": title },
    element("div", { class: "site-dialog-head" }, element("h2", {}, title), close),
    element("div", { class: "site-dialog-body" }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.onmousedown = (event) => {
    if (event.target !== dialog) return;
    event.preventDefault();
    dialog.close();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
