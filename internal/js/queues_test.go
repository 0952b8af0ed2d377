package js_test

import (
	"fmt"
	"testing"

	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// An object that is only like an array takes goja's own shift and unshift.
func TestQueuesActAsGojasDo(t *testing.T) {
	jstest.Prints(t, `const array = [], like = {length: 0, __proto__: Array.prototype}, show = q => Array.from(q, (v, i) => i in q ? v : '_').join();
		const steps = [(q, n) => q.unshift(n), (q, n) => q.unshift(n, -n), q => q.unshift(), q => q.shift(), q => q.shift(), (q, n) => q.push(n), q => q.pop(),
			(q, n) => delete q[n % 9], (q, n) => q.splice(3, n % 2, n).length, (q, n) => q.indexOf(n - 9), (q, n) => { if (n % 50 == 0) while (q.length > 20) q.pop() }];
		let differences = 0, longest = 0;
		for (let n = 0; n < 2000; n++) {
			if (n == 1500) Array.prototype[2] = 'inherited';
			const step = steps[Math.floor(Math.random() * steps.length)];
			if (step(array, n) !== step(like, n) || show(array) !== show(like)) differences++;
			longest = Math.max(longest, array.length);
		}
		log([differences, longest > 25])`, "0,true")
	jstest.Prints(t, `for (const lock of [Object.freeze, Object.seal, Object.preventExtensions]) {
		const q = lock(Array(40).fill(1)); try { q.unshift(0) } catch (e) { log(e.name + q.length) } }`, "TypeError40|TypeError40|TypeError40")
}

// BenchmarkQueue shows how the time to fill and drain one grows with its length.
func BenchmarkQueue(b *testing.B) {
	for _, length := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			for b.Loop() {
				script := fmt.Sprintf(`{ const q = []; for (let i = 0; i < %d; i++) q.unshift(i); while (q.length) q.shift() }`, length)
				if err := jstest.New(b, trace.OutputOnly, limit.Limits{}).Script(script); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
