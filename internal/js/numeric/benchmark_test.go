package numeric_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// BenchmarkRounds times ten million rounds or calls of each kind.
func BenchmarkRounds(b *testing.B) {
	for _, kind := range []struct{ name, script string }{
		{"empty", `for (let i = 0; i < 1e7; i++) {}`},
		{"sum", `var sum = 0; for (var i = 0; i < 1e7; i++) sum += i`},
		{"even", `let sum = 0; for (let i = 0; i < 1e7; i++) if (i % 2 === 0) sum += i`},
		{"roots", `let sum = 0; for (let i = 0; i < 1e7; i++) sum += Math.sqrt(i)`},
		{"random", `for (let i = 0; i < 1e7; i++) Math.random()`},
		{"bits", `let h = 0; for (let i = 0; i < 1e7; i++) h = ((h << 5) - h + i) | 0`},
		{"calls", `let calls = 0; const fib = n => (calls++, n < 2 ? n : fib(n - 1) + fib(n - 2)); fib(33)`},
		{"array", `const a = Array(1000).fill(0); for (let i = 0; i < 1e7; i++) a[i % 1000] += i`},
		{"typed", `const a = new Int32Array(1000); for (let i = 0; i < 1e7; i++) a[i % 1000] += i`},
	} {
		b.Run(kind.name, func(b *testing.B) {
			for b.Loop() {
				if err := jstest.New(b, trace.OutputOnly, limit.Limits{}).Script(kind.script + ";log(0)"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
