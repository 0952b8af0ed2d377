package mirror

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unsafe"
)

//nolint:unused // only the shapes matter
func TestRequireNoticesEachKindOfChange(t *testing.T) {
	type item struct{ n int }
	type ours struct {
		next  *item
		items []item
		other unsafe.Pointer
	}
	type longer struct{ n, more int }
	type otherItem struct{ n float64 }
	for _, c := range []struct {
		theirs       any
		start, whole bool
	}{
		{struct {
			next  *longer
			items []struct{ n int }
			other map[int]int
		}{}, true, true},
		{struct {
			ours
			added bool
		}{}, true, false},
		{struct {
			added bool
			ours
		}{}, false, false},
		{struct {
			next  *otherItem
			items []item
			other *int
		}{}, false, false},
		{struct {
			next  *item
			items []longer
			other *int
		}{}, false, false},
		{struct {
			next  *item
			items []item
			other uintptr
		}{}, false, false},
		{struct{ next *item }{}, false, false},
		{0, false, false},
	} {
		theirs := reflect.TypeOf(c.theirs)
		start, whole := Check(func() { Require[ours](theirs) }), Check(func() { RequireWhole[ours](theirs) })
		if (start == nil) != c.start || (whole == nil) != c.whole {
			t.Errorf("%v:\nas a start: %v\nas a whole: %v", theirs, start, whole)
		}
	}
}

func TestAtRefusesAnotherType(t *testing.T) {
	private := struct{ n int }{1}
	v := reflect.ValueOf(&private).Elem()
	if *At[int](v, "n") = 2; private.n != 2 {
		t.Error("the write was lost")
	}
	if Check(func() { At[*int](v, "n") }) == nil || Check(func() { At[int](v, "m") }) == nil {
		t.Error("a wrong field was given out")
	}
}

func TestTheErrorNamesTheCauseAndTheRemedy(t *testing.T) {
	text := fmt.Sprint(Check(func() { panic("a cause") }))
	if !strings.Contains(text, "a cause") || !strings.Contains(text, "-replace "+Module+"="+Module+"@"+Version) {
		t.Error(text)
	}
}
