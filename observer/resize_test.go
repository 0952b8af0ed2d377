package observer

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/dom"
)

// nest returns connected elements, each inside the one before.
func nest(t *testing.T, count int) []*dom.Node {
	t.Helper()
	doc := dom.NewDocument()
	nodes := []*dom.Node{doc.Node}
	for i := range count {
		nodes = append(nodes, doc.CreateElement("div"))
		if err := nodes[i].InsertBefore(nodes[i+1], nil); err != nil {
			t.Fatal(err)
		}
	}
	return nodes[1:]
}

func TestEachRoundOfResizesGoesDeeper(t *testing.T) {
	width := 0.0
	resizes := NewResizes(func(n *dom.Node) ResizeEntry { return ResizeEntry{Target: n, Border: Size{Width: width}} })
	var rounds []int
	o := resizes.NewObserver(func(entries []ResizeEntry) {
		rounds = append(rounds, len(entries))
		width++
	})
	for _, element := range nest(t, 3) {
		o.Observe(element, BorderBox)
	}
	layouts := 0
	if skipped := resizes.Deliver(func() { layouts++ }); !skipped || layouts != 4 || !slices.Equal(rounds, []int{3, 2, 1}) {
		t.Errorf("skipped %v after %d layouts and rounds of %v", skipped, layouts, rounds)
	}
}

func TestObservingKeepsNoDroppedElementAlive(t *testing.T) {
	parent := nest(t, 1)[0]
	resizes := NewResizes(func(n *dom.Node) ResizeEntry { return ResizeEntry{Target: n} })
	reported := 0
	o := resizes.NewObserver(func(entries []ResizeEntry) { reported += len(entries) })
	kept := parent.Document().CreateElement("p")
	o.Observe(kept, ContentBox)
	for range 100 {
		o.Observe(parent.Document().CreateElement("p"), ContentBox)
	}
	for range 2 {
		runtime.GC()
		resizes.Deliver(func() {})
	}
	if left := len(o.targets.list); reported != 101 || left != 1 || o.targets.find(kept) == nil {
		t.Errorf("%d reported and %d still observed, want 101 and 1", reported, left)
	}
}

func TestIntersectionsAreReportedWhenAThresholdIsCrossed(t *testing.T) {
	var tasks []func()
	var got []string
	var shown float64
	set := NewIntersections(func(run func()) { tasks = append(tasks, run) })
	o := set.NewObserver([]float64{0.25, 1}, func(*dom.Node) Intersection {
		return Intersection{Target: Rect{Width: 1, Height: 1}, Shared: Rect{Width: 1, Height: shown}, Touches: shown > 0}
	}, func(entries []IntersectionEntry) {
		for _, e := range entries {
			got = append(got, fmt.Sprint(e.Ratio, e.Intersecting))
		}
	})
	o.Observe(nest(t, 1)[0])
	for _, shown = range []float64{0, 0.125, 0.25, 0.5, 1, 0.125} {
		set.Update(0)
	}
	if len(tasks) != 1 || got != nil {
		t.Fatalf("%d tasks were queued, and %v delivered before any ran", len(tasks), got)
	}
	tasks[0]()
	if want := []string{"0 false", "0.25 true", "1 true", "0.125 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
