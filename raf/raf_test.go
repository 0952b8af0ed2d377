package raf

import (
	"slices"
	"testing"
	"time"
)

func TestLastIsTheInverseOfTime(t *testing.T) {
	for _, hz := range []float64{1, 59.94, 60, 144} {
		clock := Clock{Hz: hz, Phase: 5 * time.Millisecond}
		for _, n := range []int{-1, 0, 1, 2, 59, 216_000} {
			if at, before := clock.Last(clock.Time(n)), clock.Last(clock.Time(n)-1); at != n || before != n-1 {
				t.Errorf("%v Hz: got %d at vsync %d and %d just before", hz, at, n, before)
			}
		}
	}
}

func TestSnapshotSkipsCancelledCallbacksAndLeavesNewOnes(t *testing.T) {
	var list Callbacks[string]
	list.Add("first")
	doomed := list.Add("doomed")
	list.Add("last")
	var ran []string
	for name := range list.Snapshot() {
		ran = append(ran, name)
		list.Remove(doomed)
		list.Add("after " + name)
	}
	if want := []string{"first", "last"}; !slices.Equal(ran, want) {
		t.Errorf("ran %v, want %v", ran, want)
	}
	if got, want := slices.Collect(list.Snapshot()), []string{"after first", "after last"}; !slices.Equal(got, want) || list.Len() != 0 {
		t.Errorf("then ran %v and left %d, want %v", got, list.Len(), want)
	}
}
