package performance

import (
	"math"
	"strings"
	"sync"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// The milestones of loading a page: those that are over when a run begins, and the others.
const (
	atOnce = "navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd " +
		"requestStart responseStart responseEnd domLoading"
	milestones = atOnce + " unloadEventStart unloadEventEnd redirectStart redirectEnd secureConnectionStart " +
		"domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart loadEventEnd"
)

// Reach notes that loading has now come to a milestone of performance.timing, such as "domInteractive".
func (t *Timeline) Reach(name string) { t.milestones[name] = t.milliseconds(t.realm.Clock.Now()) }

func isListed(name, list string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == name {
			return true
		}
	}
	return false
}

func (t *Timeline) isMilestone(name string) bool { return t.inWindow() && isListed(name, milestones) }

func (t *Timeline) milestone(name string) (at float64, reached bool) {
	at, reached = t.milestones[name]
	return at, reached || isListed(name, atOnce)
}

// https://w3c.github.io/navigation-timing/#obsolete
func (t *Timeline) describeNavigationTiming(i *idl.Interface) {
	type view struct{}
	r := t.realm
	object := func(property, class string, names []string, get func(name string) float64) {
		r.Define(class, "", func(i *idl.Interface) {
			m := idl.On[view](i)
			for _, name := range names {
				m.Float(name, func(view) float64 { return get(name) }, nil)
			}
			toJSON(m, names...)
		})
		instance := sync.OnceValue(func() idl.Value { return r.Wrap(class, view{}) })
		idl.On[*Timeline](i).Attribute(property, func(*Timeline) idl.Value { return instance() }, nil)
	}
	object("timing", "PerformanceTiming", strings.Fields(milestones), func(name string) float64 {
		if at, reached := t.milestone(name); reached {
			return math.Floor(t.origin() + at)
		}
		return 0
	})
	// A run always begins with a plain navigation, and no redirect.
	object("navigation", "PerformanceNavigation", []string{"type", "redirectCount"}, func(string) float64 { return 0 })
}
