// Describes elements, and brings the page into line with the description. An element that stays keeps its focus and
// its scroll position. Text only ever becomes text nodes, so nothing that a program prints can become markup.

type Handler = (event: never) => void;
export type Attributes = Record<string, string | number | boolean | undefined | Handler>;

export interface Shape {
  /** A tag, and any classes: "button.fl-job". */
  selector: string;
  /** "key" tells it from its siblings, "onclick" and the like are listeners, and false leaves out all but an ARIA state. */
  attributes: Attributes;
  children: Child[];
}

/** An element that is given as itself is left to its owner. */
export type Child = Shape | Element | string | false | undefined | Child[];

export function h(selector: string, attributes: Attributes = {}, ...children: Child[]): Shape {
  return { selector, attributes, children };
}

const shapes = new WeakMap<Node, Shape>();

function identity(shape: Shape | undefined): string {
  return shape ? `${shape.selector} ${shape.attributes.key ?? ""}` : "text";
}

function flatten(children: Child[]): (Shape | Element | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child || []));
}

export function render(parent: Element, ...children: Child[]): void {
  const spare = new Map<string, Node[]>();
  for (const node of parent.childNodes) {
    if (node instanceof Element && !shapes.has(node)) continue;
    const id = identity(shapes.get(node));
    if (!spare.get(id)?.push(node)) spare.set(id, [node]);
  }
  const nodes = flatten(children).map((child) => {
    if (child instanceof Element) return child;
    if (typeof child !== "string") return update((spare.get(identity(child))?.shift() as Element | undefined) ?? create(child), child);
    const text = spare.get("text")?.shift() ?? new Text();
    if (text.nodeValue !== child) text.nodeValue = child;
    return text;
  });
  // Removing comes first, so that what stays need not move, which would take its focus.
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function create({ selector }: Shape): Element {
  const [tag = "div", ...classes] = selector.split(".");
  const element = tag === "svg" || tag === "path" ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  element.classList.add(...classes);
  if (tag === "button") element.setAttribute("type", "button");
  return element;
}

function update(element: Element, shape: Shape): Element {
  const old = shapes.get(element)?.attributes ?? {};
  shapes.set(element, shape);
  render(element, shape.children);
  for (const name in { ...old, ...shape.attributes }) {
    const value = shape.attributes[name];
    if (name === "key" || value === old[name]) continue;
    if (name.startsWith("on") || name === "value") Reflect.set(element, name, value ?? null);
    else if (name === "style") (element as HTMLElement).style.cssText = String(value ?? ""); // which a strict CSP allows
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/** Makes an element that its owner keeps. */
export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className });
}

/** Scrolls a box, and nothing around it, until a row is in sight with some room to spare. */
export function reveal(box: Element, row: Element | null | undefined): void {
  if (!row) return;
  const outer = box.getBoundingClientRect();
  const inner = row.getBoundingClientRect();
  const room = Math.max(0, Math.min(48, (outer.height - inner.height) / 2));
  box.scrollTop += Math.min(inner.top - outer.top - room, Math.max(0, inner.bottom - outer.bottom + room));
}
