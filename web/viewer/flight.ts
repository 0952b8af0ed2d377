// Shows a job moving from one queue to the next, which is most of what there is to see of a loop.

type Places = Map<string, { box: DOMRect; well: Element | null }>;

const jobsIn = (root: Element) => root.querySelectorAll<HTMLElement>("[data-job]");

export function placesOfJobs(root: Element): Places {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return new Map();
  return new Map([...jobsIn(root)].map((job) => [job.dataset.job ?? "", { box: job.getBoundingClientRect(), well: job.closest(".fl-scroll") }]));
}

/** A copy flies, since a queue hides whatever is outside it. */
export function fly(root: Element, sky: Element, before: Places): void {
  for (const flight of sky.getAnimations({ subtree: true })) flight.finish();
  for (const job of jobsIn(root)) {
    const [from, to] = [before.get(job.dataset.job ?? ""), job.getBoundingClientRect()];
    if (!from || from.well === job.closest(".fl-scroll") || !from.box.width || !to.width) continue;
    const copy = sky.appendChild(job.cloneNode(true) as HTMLElement);
    copy.removeAttribute("data-job");
    const at = ({ x, y, width }: DOMRect) => ({ translate: `${x}px ${y}px`, width: `${width}px` });
    copy.animate([at(from.box), at(to)], { duration: 260, easing: "ease-in-out", fill: "forwards" }).onfinish = () => copy.remove();
  }
}
