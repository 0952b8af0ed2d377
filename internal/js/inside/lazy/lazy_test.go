package lazy

import (
	"testing"

	"github.com/dop251/goja"
)

func open(t *testing.T) (*goja.Runtime, *Maker) {
	t.Helper()
	rt := goja.New()
	m, err := Open(rt)
	if err != nil {
		t.Fatal(err)
	}
	return rt, m
}

func TestPropertiesAreBuiltOnceAndKeepTheirAttributes(t *testing.T) {
	rt, m := open(t)
	builds := map[int]int{}
	o := m.NewObject(nil)
	o.DefineEach([]string{"a", "b"}, func(i int) Property {
		builds[i]++
		return Property{Value: rt.ToValue(i), Enumerable: true}
	})
	m.Global.Define("o", func() Property { return Property{Value: o.Object} })
	got, err := rt.RunString(`o.b = 5; JSON.stringify(Object.getOwnPropertyDescriptor(o, 'b'))`)
	if err != nil || got.String() != `{"value":1,"writable":false,"enumerable":true,"configurable":false}` || builds[0] != 0 || builds[1] != 1 {
		t.Error(got, err, builds)
	}
}

func TestOtherRuntimesAreLeftAlone(t *testing.T) {
	rt, m := open(t)
	m.Global.Define("extra", func() Property { return Property{Value: goja.Null()} })
	m.Amend("Math", func(math *goja.Object) {
		m.AmendMembers(math, func(name string) bool { return name == "abs" }, func(_ string, abs *goja.Object) { _ = abs.Set("amended", true) })
	})
	for runtime, want := range map[*goja.Runtime]string{rt: "object,true", goja.New(): "undefined,"} {
		if got, err := runtime.RunString(`[typeof extra, Math.abs.amended]`); err != nil || got.String() != want {
			t.Errorf("got %v, %v, want %s", got, err, want)
		}
	}
}

// BenchmarkProof measures what a process pays once, less goja's own first-time costs.
func BenchmarkProof(b *testing.B) {
	for b.Loop() {
		if _, err := prove(); err != nil {
			b.Fatal(err)
		}
	}
}
