package browser_test

import (
	"fmt"
	"testing"

	"github.com/frameloop/frameloop/browser"
)

// Ten times the size should take about ten times as long.
func BenchmarkListenersAndRadios(b *testing.B) {
	const radios = `const form = document.body.appendChild(document.createElement('form'));
		const radio = name => Object.assign(document.createElement('input'), { type: 'radio', name, required: true });`
	for _, work := range []struct{ name, script string }{
		{"once", `for (let i = 0; i < n; i++) addEventListener('x', () => {}, { once: true }); dispatchEvent(new Event('x'));`},
		{"once-in-turn", `for (let i = 0; i < n; i++) addEventListener('x', e => e.stopImmediatePropagation(), { once: true });
			for (let i = 0; i < n; i++) dispatchEvent(new Event('x'));`},
		{"once-by-type", `for (let i = 0; i < n; i++) addEventListener('x' + i, () => {}, { once: true });
			for (let i = n; i--; ) dispatchEvent(new Event('x' + i));`},
		{"one-group", radios + `for (let i = 0; i < n; i++) form.appendChild(radio('g')).checked = true; form.checkValidity();`},
		{"many-groups", radios + `for (let i = 0; i < n; i++) form.appendChild(radio('g' + (i >> 2))).click(); form.reset();`},
		{"parsed-group", radios + `form.innerHTML = '<input type=radio name=g checked>'.repeat(n); form.querySelectorAll(':indeterminate');`},
	} {
		for _, n := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(work.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					page, err := browser.OpenSource("growth.js", fmt.Sprintf("const n = %d; %s", n, work.script), browser.Options{})
					if err != nil {
						b.Fatal(err)
					}
					if err := page.Load(); err != nil || page.Uncaught() > 0 {
						b.Fatal(err, page.Uncaught())
					}
					page.Close()
				}
			})
		}
	}
}
