package browser_test

import (
	"testing"

	"github.com/frameloop/frameloop/browser"
)

// Each round is 1,000 events, captured and bubbled through twenty listening ancestors.
func BenchmarkDispatch(b *testing.B) {
	const source = `<body><script>
		let calls = 0, target = document.body;
		for (let depth = 0; depth < 20; depth++) {
			target = target.appendChild(document.createElement('div'));
			target.addEventListener('ping', () => calls++, true);
			target.addEventListener('ping', () => calls++);
		}
		for (let i = 0; i < 1000; i++) target.dispatchEvent(new Event('ping', { bubbles: true }));
	</script>`
	for b.Loop() {
		page, err := browser.OpenSource("dispatch.html", source, browser.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if err := page.Load(); err != nil {
			b.Fatal(err)
		}
	}
}
