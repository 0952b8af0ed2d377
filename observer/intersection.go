package observer

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/dom"
)

// An Intersection says how much of a target is inside a root. All of it is zero if the
// target has no box, or is not in the root. Rectangles are in the viewport's coordinates.
type Intersection struct {
	Target, Root, Shared Rect
	// Touches is true if the two overlap, or only meet at an edge.
	Touches bool
}

// An IntersectionEntry reports that a target has crossed a threshold.
type IntersectionEntry struct {
	Time    time.Duration
	Element *dom.Node
	Intersection
	// Ratio is the share of the target's area that is inside the root.
	Ratio float64
	// Intersecting is true if Ratio has reached the lowest threshold. That is how
	// Chromium has it: the standard gives Touches.
	Intersecting bool
}

// Intersections serves the intersection observers of one document.
type Intersections struct {
	queueTask func(func())
	observers roster[*IntersectionObserver]
	pending   []*IntersectionObserver // a task is queued for these
}

// NewIntersections returns a set with no observers. It delivers entries in tasks that it gives to queueTask.
func NewIntersections(queueTask func(run func())) *Intersections {
	return &Intersections{queueTask: queueTask}
}

// An IntersectionObserver reports when elements come into a root and leave it.
type IntersectionObserver struct {
	set        *Intersections
	thresholds []float64
	intersect  func(*dom.Node) Intersection
	callback   func([]IntersectionEntry)
	order      int
	targets    observations[int] // how many thresholds each had reached, or -1
	entries    []IntersectionEntry
}

func (o *IntersectionObserver) place() int { return o.order }

// NewObserver returns an observer that has no targets yet. thresholds are ratios, in rising
// order. intersect compares an element, as last laid out, with the observer's root.
func (s *Intersections) NewObserver(thresholds []float64, intersect func(*dom.Node) Intersection, callback func([]IntersectionEntry)) *IntersectionObserver {
	return &IntersectionObserver{set: s, thresholds: thresholds, intersect: intersect, callback: callback, order: s.observers.next()}
}

// Observe starts to follow an element. The next frame reports where it is, wherever that is.
func (o *IntersectionObserver) Observe(element *dom.Node) {
	if o.targets.find(element) == nil {
		o.targets.add(element, -1)
		o.set.observers.enlist(o)
	}
}

// Unobserve stops following an element, and drops its entries that have not been delivered.
func (o *IntersectionObserver) Unobserve(element *dom.Node) {
	o.targets.remove(o.targets.find(element))
	o.entries = slices.DeleteFunc(o.entries, func(e IntersectionEntry) bool { return e.Element == element })
}

// Disconnect stops following all elements, and drops the entries that have not been delivered.
func (o *IntersectionObserver) Disconnect() {
	o.targets.removeAll()
	o.entries = nil
}

// TakeRecords returns the entries that have not been delivered, which then never will be.
func (o *IntersectionObserver) TakeRecords() []IntersectionEntry {
	entries := o.entries
	o.entries = nil
	return entries
}

// Update looks at every target, once a frame has been laid out. It reports whether any has crossed a threshold.
//
// https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
func (s *Intersections) Update(now time.Duration) (crossed bool) {
	queued := len(s.pending) > 0
	s.observers.active = slices.DeleteFunc(s.observers.active, func(o *IntersectionObserver) bool {
		before := len(o.entries)
		o.targets.each(func(t *observation[int], element *dom.Node) { o.update(t, element, now) })
		if len(o.entries) > before {
			s.pending, crossed = append(s.pending, o), true
		}
		return len(o.targets.list) == 0
	})
	if crossed && !queued {
		s.queueTask(s.deliver)
	}
	return crossed
}

func (o *IntersectionObserver) update(t *observation[int], element *dom.Node, now time.Duration) {
	entry, reached := IntersectionEntry{Time: now, Element: element, Intersection: o.intersect(element)}, 0
	if entry.Touches {
		entry.Ratio = 1
		if area := entry.Target.Width * entry.Target.Height; area > 0 {
			// Chromium divides in single precision, which also hides the rounding of transforms.
			entry.Ratio = min(1, float64(float32(entry.Shared.Width*entry.Shared.Height/area)))
		}
		for reached < len(o.thresholds) && float32(o.thresholds[reached]) <= float32(entry.Ratio) {
			reached++
		}
	}
	if entry.Intersecting = reached > 0; reached != t.state {
		t.state, o.entries = reached, append(o.entries, entry)
	}
	t.settle(element)
}

// https://w3c.github.io/IntersectionObserver/#notify-intersection-observers-algo
func (s *Intersections) deliver() {
	pending := s.pending
	s.pending = nil
	for _, o := range pending {
		if entries := o.TakeRecords(); len(entries) > 0 {
			o.callback(entries)
		}
	}
}
