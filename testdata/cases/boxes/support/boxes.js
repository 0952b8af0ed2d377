// Prints a line for each <section>: its height, then the rectangles of each element in it, from its own corner.
for (const section of document.querySelectorAll('section')) {
  const origin = section.getBoundingClientRect();
  const format = (r) => [r.x - origin.x, r.y - origin.y, r.width, r.height].map((n) => +n.toFixed(2)).join(' ');
  const boxes = [...section.querySelectorAll('*:not(option, br, wbr, [data-skip])')].map((element) => {
    const scroll = element.hasAttribute('data-scroll') ? ` scrolls ${element.scrollWidth} ${element.scrollHeight}` : '';
    return byLine(element.getClientRects()).map(format).join(' + ') + scroll;
  });
  console.log(`${section.title}: ${+origin.height.toFixed(2)} | ${boxes.join(' | ')}`);
}

// Chromium may give an inline element several rectangles on one line.
function byLine(rects) {
  const lines = [];
  for (const { x, y, width, height } of rects) {
    const last = lines.at(-1);
    if (last?.y === y) last.width = x + width - last.x;
    else lines.push({ x, y, width, height });
  }
  return lines;
}
