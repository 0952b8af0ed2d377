package browser_test

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
)

func BenchmarkInlineStyles(b *testing.B) {
	const page = `<!doctype html>
<style>#stage { display: flex; flex-wrap: wrap; gap: 2px } #stage div { height: 20px; background: teal }</style>
<div id=stage></div>
<script>
  const boxes = Array.from({ length: 200 }, () => stage.appendChild(document.createElement('div')));
  let frame = 0;
  requestAnimationFrame(function step() {
    boxes.forEach((box, i) => (box.style.width = 10 + ((frame + i) % 40) + 'px'));
    if (++frame < 1200) requestAnimationFrame(step);
  });
</script>`
	b.ReportAllocs()
	for b.Loop() {
		p, err := browser.OpenSource("page.html", page, browser.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if err := p.RunUntil(time.Minute); err != nil {
			b.Fatal(err)
		}
	}
}
