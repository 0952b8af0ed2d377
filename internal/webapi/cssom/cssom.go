// Package cssom binds styles, style sheets, media queries and animations, and
// runs their steps of updating the rendering.
package cssom

import (
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/animation"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// Page is what the bindings need of their window.
type Page struct {
	Pipeline     *pipeline.Pipeline
	RequestFrame func()
	// LastVsync returns the time of the last vsync before the running task began.
	LastVsync func() time.Duration
}

// CSSOM holds a window's bindings.
type CSSOM struct {
	page     Page
	realm    *idl.Realm
	events   *events.Events
	engine   *style.Engine
	timeline *animation.Timeline

	now     time.Duration // on the timeline
	inFrame bool

	documentTimeline documentTimeline
	fonts            fontFaceSet
	parsed           []css.Declaration // a buffer for setting a property
	hasIndices       bool              // see addIndices
	mediaLists       []*mediaQueryList
	mediaListsMade   int
	viewport         css.Viewport // when they were last evaluated
}

// Install adds the bindings to a window's realm.
func Install(r *idl.Realm, ev *events.Events, page Page) *CSSOM {
	o := &CSSOM{page: page, realm: r, events: ev, engine: page.Pipeline.Style()}
	o.viewport = o.engine.Viewport()
	o.timeline = animation.NewTimeline(o.engine, animation.Host{
		Now: o.timelineTime, RequestFrame: page.RequestFrame, Size: lastSize,
		QueueMicrotask: func(job func()) { r.Engine.QueueMicrotask(js.Label{Via: trace.ViaAnimation}, job) },
	})
	o.installDeclarations()
	o.installSheets()
	o.installRules()
	o.installMediaQueries()
	o.installFonts()
	o.installAnimations()
	o.installEffects()
	r.Global.Value("CSS", o.namespace)
	return o
}

// https://drafts.csswg.org/cssom/#namespacedef-css
func (o *CSSOM) namespace() idl.Value {
	n := o.realm.NewNamespace("CSS")
	n.Function("escape", 1, func(c idl.Call) idl.Value { return c.String(css.Escape(c.Arg(0).String())) })
	n.Function("supports", 1, func(c idl.Call) idl.Value {
		text := c.Arg(0).String()
		if len(c.Args) == 1 {
			return c.Bool(css.Supports(text) || css.Supports("("+text+")"))
		}
		p := css.Lookup(text)
		return c.Bool(p != nil && !p.Inert && len(css.Options{}.Parse(nil, p, c.Arg(1).String())) > 0)
	})
	n.Action("registerProperty", 1, o.registerProperty)
	return n.Object()
}

// handle returns the object kept in a Handle field, which it makes on first use.
func handle[T any](field *any, create func() T) T {
	value, ok := (*field).(T)
	if !ok {
		value = create()
		*field = value
	}
	return value
}
