package idl_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/idl/idltest"
)

type counter struct {
	idl.Wrapper
	n int
}

type list struct {
	items []string
	names map[string]string
}

func install(r *idl.Realm) {
	r.Extend(func(i *idl.Interface) {
		idl.On[*counter](i).Bool("even", func(k *counter) bool { return k.n%2 == 0 }, nil)
	}, "Counter", "Absent")
	r.Define("Counter", "", func(i *idl.Interface) {
		m := idl.On[*counter](i)
		m.Constant("ONE", 1)
		m.Constructor(0, func(c idl.Call) *counter { return &counter{n: c.Arg(0).Dict().Get("from").IntOr(7)} })
		m.Int("value", func(k *counter) int { return k.n }, func(k *counter, n int) { k.n = n })
		m.Unforgeable("real", func(*counter) idl.Value { return r.Bool(true) })
		m.Method("add", 1, func(k *counter, c idl.Call) idl.Value {
			k.n += idl.As[*counter](c.Arg(0), "Counter").n
			return r.Wrap("Counter", k)
		})
		m.Action("fail", 0, func(_ *counter, c idl.Call) { c.Check(&dom.Error{Name: "NotFoundError", Message: "Gone."}) })
		m.Async("later", 1, func(k *counter, c idl.Call) idl.Value { return r.Engine.Resolved(c.Int(k.n)) })
	})
	r.Define("Special", "Counter", func(i *idl.Interface) {
		idl.On[*counter](i).Bool("special", func(*counter) bool { return true }, nil)
	})
	r.Define("List", "", describeList)
	r.Global.Value("special", func() idl.Value { return r.Wrap("Special", &counter{}) })
	r.Global.Replaceable("width", func() idl.Value { return r.Int(800) })
}

func describeList(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*list](i)
	m.Constructor(1, func(c idl.Call) *list {
		return &list{idl.Sequence(c.Arg(0), idl.Input.String), map[string]string{"first": "a", "length": "hidden"}}
	})
	m.Indexed(func(l *list) int { return len(l.items) }, func(l *list, i int) idl.Value { return r.String(l.items[i]) })
	m.Named(idl.Named[*list]{
		Names: func(l *list) []string { return slices.Sorted(maps.Keys(l.names)) },
		Get: func(l *list, name string) idl.Value {
			if value, ok := l.names[name]; ok {
				return r.String(value)
			}
			return nil
		},
	})
	m.Pairs(func(l *list, i int) (key, value idl.Value, ok bool) {
		if i >= len(l.items) {
			return nil, nil, false
		}
		return r.Int(i), r.String(l.items[i]), true
	})
}

func TestBindings(t *testing.T) {
	for _, c := range []struct{ script, want string }{
		{`[new Counter().value, new Counter({from: "3"}).even, Counter.ONE, Counter.name, Counter.length]`, "7,false,1,Counter,0"},
		{`const k = new Counter; k.value = 2**32 + 5; [k.add(k) === k, k.value, String(k)]`, "true,10,[object Counter]"},
		{`class Sub extends Counter { #own = 1; get sum() { return this.#own + this.value } }; new Sub().sum`, "8"},
		{`[special instanceof Counter, special.special, special.value, Object.getPrototypeOf(Special) === Counter]`, "true,true,0,true"},
		{`Reflect.ownKeys(special)`, "real"},
		{`Object.keys(Counter.prototype)`, "ONE,value,add,fail,later,even"},
		{`const d = Object.getOwnPropertyDescriptor(globalThis, "Counter"); [d.writable, d.enumerable, d.configurable]`, "true,false,true"},
		{`[delete globalThis.Counter, typeof Counter, typeof Absent]`, "true,undefined,undefined"},
		{`const before = width; var width = 3; [before, width]`, "800,3"},
		{`Reflect.get(Special.prototype, "special", new Counter)`, "TypeError: Illegal invocation"},
		{`Counter.prototype.add.call({})`, "TypeError: Illegal invocation"},
		{`new Special`, "TypeError: Failed to construct 'Special': Illegal constructor"},
		{`(() => { try { Counter() } catch (e) { return e.name } })()`, "TypeError"},
		{`special.add()`, "TypeError: Failed to execute 'add' on 'Counter': 1 argument required, but only 0 present."},
		{`special.add({})`, "TypeError: Failed to execute 'add' on 'Counter': parameter 1 is not of type 'Counter'."},
		{`special.fail()`, "NotFoundError: Failed to execute 'fail' on 'Counter': Gone."},
		{`special.later() instanceof Promise`, "true"},
		{`const e = new DOMException("m", "AbortError"); [e instanceof Error, e.code, e.message, e]`, "true,20,m,AbortError: m"},
		{`new List(["\ud83d"])[0].charCodeAt(0).toString(16)`, "d83d"},
		{`new List([Symbol()])`, "TypeError: Failed to construct 'List': Cannot convert a Symbol value to a string"},
		{`const l = new List(["a", "b"]); l[0] = l.first = "x"; [l.length, l[0], l[2], l.first, 1 in l, 2 in l]`, "2,a,,a,true,false"},
		{`const l = new List(["a"]); l.own = 1; [Object.keys(l), Object.getOwnPropertyNames(l)].join(" ")`, "0,own 0,first,own"},
		{`const l = new List(["a", "b"]); [...l, ...l.values(), Array.prototype.slice.call(l, 1)].join(" ")`, "0,a 1,b a b b"},
	} {
		r := idltest.New(t)
		install(r.Realm)
		if got := r.Eval(c.script); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.script, got, c.want)
		}
	}
}

func TestNothingIsBuiltUntilUsed(t *testing.T) {
	r, built := idltest.New(t), 0
	r.Define("Thing", "", func(*idl.Interface) { built++ })
	if got := r.Eval(`"Thing" in globalThis`); got != "true" || built != 0 {
		t.Errorf("before use: present %s, built %d times", got, built)
	}
	if r.Eval(`Thing, Thing.prototype`); built != 1 {
		t.Errorf("after use: built %d times", built)
	}
}

func TestCheckpointWaitsForAnEmptyStack(t *testing.T) {
	r := idltest.New(t)
	twice := func(fn idl.Value) {
		r.Callback("twice", fn, nil)
		r.Callback("twice", fn, nil)
	}
	r.Global.Action("twice", 1, func(c idl.Call) { twice(c.Arg(0).Function()) })
	r.Eval(`function f() { Promise.resolve().then(() => log("microtask")); throw 1 }; twice(f)`)
	r.Do(func() { twice(r.Runtime.Get("f")) })
	const want = "Uncaught 1, Uncaught 1, microtask, microtask, Uncaught 1, microtask, Uncaught 1, microtask"
	if got := strings.Join(r.Log, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
