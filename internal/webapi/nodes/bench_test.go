package nodes_test

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
)

// BenchmarkRebuildObservedList makes 150,000 observed changes, over 500 tasks.
func BenchmarkRebuildObservedList(b *testing.B) {
	const source = `<!doctype html><ul id=list></ul><script>
		new MutationObserver(() => {}).observe(list, { childList: true, attributes: true, subtree: true });
		(function rebuild(list, round) {
			while (list.firstChild) list.removeChild(list.firstChild);
			for (let i = 0; i < 100; i++) {
				const item = document.createElement('li');
				item.textContent = 'item ' + i;
				list.appendChild(item).setAttribute('data-round', round);
			}
			if (round < 500) setTimeout(rebuild, 5, list, round + 1);
		})(list, 1);
	</script>`
	b.ReportAllocs()
	for b.Loop() {
		page, err := browser.OpenSource("list.html", source, browser.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if err := page.RunUntil(time.Minute); err != nil {
			b.Fatal(err)
		}
	}
}
