package prices_test

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// timeOf returns the virtual time that work takes on data of a size.
func timeOf(t *testing.T, size, work string) time.Duration {
	t.Helper()
	h := jstest.New(t, trace.OutputOnly, limit.Limits{})
	err := h.Script(`const n = ` + size + `, list = Array.from({length: n}, (_, i) => i * 7919 % n), text = list.join(' '), json = JSON.stringify(list),
		object = {...list}, set = new Set(list), typed = new Float64Array(list), big = 7n ** BigInt(n * 4)`)
	before := h.Clock().Now()
	if err == nil {
		err = h.Script(work)
	}
	if err != nil {
		t.Fatal(work, err)
	}
	return h.Clock().Now() - before - 50*time.Microsecond
}

func TestCostFollowsWork(t *testing.T) {
	for _, work := range []string{
		`list.indexOf(-1)`, `list.includes(-1)`, `list.slice()`, `list.concat(list)`, `list.sort()`, `list.join()`, `list.fill(0)`, `list.map(Number)`,
		`list.unshift(0)`, `list.splice(1, 1)`, `Array.from(set)`, `[...list]`, `Math.max(...list)`, `({...object})`, `Array.prototype.indexOf.call(list, -1)`,
		`text.indexOf('x')`, `text.split(' ')`, `text.toUpperCase()`, `text.replace(/1/g, '2')`, `/x/.test(text)`, `/\dx/.exec(text)`, `text.match(/\d+/g)`,
		`JSON.parse(json)`, `JSON.stringify(list)`, `Object.keys(object)`, `Object.entries(object)`, `Object.assign({}, object)`,
		`new Set(list)`, `set.union(set)`, `new Map(list.entries())`, `typed.sort()`, `typed.fill(1)`, `typed.set(typed)`, `new Uint8Array(list)`,
		`const b = BigInt(big); b * b`, `big.toString()`, `eval(json)`, `eval('for (const x of list) { x }')`, `eval('list.some(x => x < 0)')`,
		`eval('function down(n) { "use strict"; return n && down(n - 1) } down(n)')`, `Function('for (let i = 0; i < n; i++);')()`,
	} {
		if small, large := timeOf(t, "400", work), timeOf(t, "8000", work); large < 4*small {
			t.Errorf("%s takes %v, and %v on twenty times the data", work, small, large)
		}
	}
	for _, work := range []string{
		`list.indexOf(0)`, `list.slice(0, 3)`, `list.fill(0, 0, 3)`, `list.push(1)`, `list.splice(-1)`, `list.find(x => true)`, `set.has(-1)`, `text.slice(1)`,
		`text.indexOf('0')`, `/\d/.exec(text)`, `/\d/.test(text)`, `/x/y.test(text)`, `/^x/.test(text)`, `new Uint8Array(typed.buffer)`,
	} {
		if small, large := timeOf(t, "400", work), timeOf(t, "8000", work); large != small {
			t.Errorf("%s takes %v, but %v on twenty times the data", work, small, large)
		}
	}
	if quadratic, linear := timeOf(t, "8000", `list.filter((x, i) => list.indexOf(x) == i)`), timeOf(t, "8000", `[...new Set(list)]`); quadratic < 5*linear {
		t.Errorf("indexOf takes %v, and a Set %v", quadratic, linear)
	}
}
