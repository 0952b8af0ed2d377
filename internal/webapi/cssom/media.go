package cssom

import (
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
type mediaQueryList struct {
	events.Target
	media    css.Media
	reported bool // whether it matched when its listeners last heard
}

// youngLists is how many lists are kept although they have no listener yet.
// Without a bound, a page that calls matchMedia in each frame would grow for ever.
const youngLists = 1000

func (l *mediaQueryList) unheard() bool {
	for range l.EventListeners("change") {
		return false
	}
	return true
}

func (o *CSSOM) installMediaQueries() {
	r := o.realm
	r.Define("MediaQueryList", "EventTarget", func(i *idl.Interface) {
		m := idl.On[*mediaQueryList](i)
		m.String("media", func(l *mediaQueryList) string { return l.media.String() }, nil)
		m.Bool("matches", func(l *mediaQueryList) bool { return l.media.Matches(o.engine.Viewport()) }, nil)
		o.events.Handlers(i, "change")
		for _, verb := range [...]string{"add", "remove"} {
			m.Action(verb+"Listener", 1, func(_ *mediaQueryList, c idl.Call) {
				r.Engine.Invoke(r.Prototype("EventTarget").Get(verb+"EventListener"), c.This, c.String("change"), c.Args[0])
			})
		}
	})
	r.Global.Function("matchMedia", 1, func(c idl.Call) idl.Value {
		l := &mediaQueryList{media: css.ParseMedia(c.Arg(0).String())}
		l.reported = l.media.Matches(o.engine.Viewport())
		if o.mediaListsMade++; o.mediaListsMade%youngLists == 0 && len(o.mediaLists) > youngLists {
			old := len(o.mediaLists) - youngLists
			o.mediaLists = slices.Concat(slices.DeleteFunc(o.mediaLists[:old], (*mediaQueryList).unheard), o.mediaLists[old:])
		}
		o.mediaLists = append(o.mediaLists, l)
		return r.Wrap("MediaQueryList", l)
	})
}

// EvaluateMediaQueries tells the lists whose answer has changed, oldest first.
//
// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
func (o *CSSOM) EvaluateMediaQueries() {
	if o.viewport == o.engine.Viewport() {
		return
	}
	r := o.realm
	o.viewport = o.engine.Viewport()
	changed := slices.DeleteFunc(slices.Clone(o.mediaLists), func(l *mediaQueryList) bool { return l.media.Matches(o.viewport) == l.reported })
	if len(changed) == 0 {
		return
	}
	r.Tracer.Start(trace.Event{Work: trace.RenderingStep, Name: "media queries"})
	for _, l := range changed {
		l.reported = !l.reported
		o.events.Dispatch(l, events.Init{Class: "MediaQueryListEvent", Type: "change", Fields: events.Fields{
			"media": r.String(l.media.String()), "matches": r.Bool(l.reported),
		}})
	}
	r.Tracer.End()
}
