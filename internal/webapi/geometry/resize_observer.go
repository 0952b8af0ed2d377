package geometry

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/observer"
)

type resizeObserver struct {
	idl.Wrapper
	*observer.ResizeObserver
}

type resizeEntry struct {
	observer.ResizeEntry
	kept
}

// kept holds the attributes of an entry that are objects, so that each is the same one every time.
type kept map[string]idl.Value

func (k *kept) get(name string, build func() idl.Value) idl.Value {
	if *k == nil {
		*k = kept{}
	}
	if (*k)[name] == nil {
		(*k)[name] = build()
	}
	return (*k)[name]
}

// https://drafts.csswg.org/resize-observer/#api
func (g *Geometry) installResizeObserver() {
	r := g.realm
	r.Define("ResizeObserver", "", func(i *idl.Interface) {
		m := idl.On[*resizeObserver](i)
		m.Constructor(1, func(c idl.Call) *resizeObserver { return g.newResizeObserver(c.Arg(0).Function()) })
		m.Action("observe", 1, func(o *resizeObserver, c idl.Call) {
			element := c.Arg(0).Element()
			box := c.Arg(1).Dict().Get("box").Enum("ResizeObserverBoxOptions",
				string(observer.ContentBox), string(observer.BorderBox), string(observer.DevicePixelContentBox))
			o.Observe(element, observer.ResizeBox(box))
			g.startObserving()
		})
		m.Action("unobserve", 1, func(o *resizeObserver, c idl.Call) { o.Unobserve(c.Arg(0).Element()) })
		m.Action("disconnect", 0, func(o *resizeObserver, _ idl.Call) { o.Disconnect() })
	})
	r.Define("ResizeObserverEntry", "", func(i *idl.Interface) {
		m := idl.On[*resizeEntry](i)
		m.Node("target", func(e *resizeEntry) *dom.Node { return e.Target })
		m.Attribute("contentRect", func(e *resizeEntry) idl.Value {
			return e.get("contentRect", func() idl.Value { return g.rect("DOMRectReadOnly", geom.Rect(e.Content)) })
		}, nil)
		sizes := func(name string, size func(*resizeEntry) observer.Size) {
			m.Attribute(name, func(e *resizeEntry) idl.Value {
				return e.get(name, func() idl.Value {
					return idl.FrozenArray(r, []observer.Size{size(e)}, func(s observer.Size) idl.Value { return r.Wrap("ResizeObserverSize", &s) })
				})
			}, nil)
		}
		sizes("contentBoxSize", func(e *resizeEntry) observer.Size {
			return observer.Size{Width: e.Content.Width, Height: e.Content.Height}
		})
		sizes("borderBoxSize", func(e *resizeEntry) observer.Size { return e.Border })
		sizes("devicePixelContentBoxSize", func(e *resizeEntry) observer.Size { return e.DevicePixel })
	})
	r.Define("ResizeObserverSize", "", func(i *idl.Interface) {
		m := idl.On[*observer.Size](i)
		m.Float("inlineSize", func(s *observer.Size) float64 { return s.Width }, nil)
		m.Float("blockSize", func(s *observer.Size) float64 { return s.Height }, nil)
	})
}

func (g *Geometry) newResizeObserver(callback *idl.Object) *resizeObserver {
	r, o := g.realm, &resizeObserver{}
	o.ResizeObserver = g.resizes.NewObserver(func(entries []observer.ResizeEntry) {
		g.startStep("resize observers")
		list := idl.Array(r, entries, func(e observer.ResizeEntry) idl.Value {
			return r.Wrap("ResizeObserverEntry", &resizeEntry{ResizeEntry: e})
		})
		r.Callback("ResizeObserver", callback, o.Object(), list, o.Object())
		r.Tracer.End()
	})
	return o
}

// https://drafts.csswg.org/resize-observer/#calculate-box-size
func measure(element *dom.Node) observer.ResizeEntry {
	entry := observer.ResizeEntry{Target: element}
	if b := layout.Of(element); b != nil && !b.HasFragments() {
		content := b.ContentRect()
		entry.Content = observer.Rect{X: b.Padding.Left, Y: b.Padding.Top, Width: content.Width, Height: content.Height}
		entry.Border = observer.Size{Width: b.Width, Height: b.Height}
		content = content.Translate(b.PagePosition())
		entry.DevicePixel = observer.Size{
			Width:  float64(round(content.Right()) - round(content.X)),
			Height: float64(round(content.Bottom()) - round(content.Y)),
		}
	}
	return entry
}

// UpdateLayoutAndResizeObservers runs style and layout, then the resize observers, and
// all three again for as long as the observers resize ever deeper elements.
func (g *Geometry) UpdateLayoutAndResizeObservers() {
	if !g.resizes.Deliver(g.page.UpdateLayout) {
		return
	}
	// https://drafts.csswg.org/resize-observer/#deliver-resize-error
	r, file := g.realm, ""
	if g.URL != nil {
		file = g.URL()
	}
	g.startStep("resize observers")
	g.events.Dispatch(g.events.Global, events.Init{Class: "ErrorEvent", Type: "error", Cancelable: true, Fields: events.Fields{
		"message":  r.String("ResizeObserver loop completed with undelivered notifications."),
		"filename": r.String(file), "error": idl.Null(),
	}})
	r.Tracer.End()
	g.page.RequestFrame()
	g.page.UpdateLayout()
}
