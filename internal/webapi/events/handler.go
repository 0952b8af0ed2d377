package events

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/trace"
)

// A handler is the listener behind an on… property or attribute. It keeps its
// place among the listeners while its value changes, until that becomes null.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes
type handler struct {
	dom.Listener
	events   *Events
	target   dom.Target
	callback *idl.Object
	// element is set while the value is the text of its attribute, which is compiled on first use.
	element *dom.Node
	body    string
}

// Handlers gives an interface an on… property for each type of event.
func (ev *Events) Handlers(i *idl.Interface, eventTypes ...string) {
	ev.handlersOn(i, eventTypes, func(t dom.Target) dom.Target { return t })
}

func (ev *Events) handlersOn(i *idl.Interface, eventTypes []string, owner func(dom.Target) dom.Target) {
	idl.On[dom.Target](i).Attributes(handlerNames(eventTypes), func(n int) (func(dom.Target) idl.Value, func(dom.Target, idl.Input)) {
		return func(t dom.Target) idl.Value { return findHandler(owner(t), eventTypes[n]).value() },
			func(t dom.Target, v idl.Input) { ev.SetHandler(owner(t), eventTypes[n], v.Object()) }
	})
}

// GlobalHandlers is [Events.Handlers] for the global object.
func (ev *Events) GlobalHandlers(eventTypes ...string) {
	ev.Realm.Global.Attributes(handlerNames(eventTypes), func(n int) (func() idl.Value, func(idl.Input)) {
		return func() idl.Value { return findHandler(ev.Global, eventTypes[n]).value() },
			func(v idl.Input) { ev.SetHandler(ev.Global, eventTypes[n], v.Object()) }
	})
}

// handlerNames puts "on" before each type. The names share one string, since every page has hundreds.
func handlerNames(eventTypes []string) []string {
	return strings.Split("on"+strings.Join(eventTypes, " on"), " ")
}

// Handler returns what a target's on… property holds, for an interface that defines the property itself.
func (ev *Events) Handler(target dom.Target, eventType string) idl.Value {
	return idl.OrNull(findHandler(target, eventType).value())
}

// SetHandler sets a target's on… property. nil clears it.
func (ev *Events) SetHandler(target dom.Target, eventType string, callback *idl.Object) {
	if callback != nil {
		h := ev.activeHandler(target, eventType)
		h.callback, h.element = callback, nil
	} else if h := findHandler(target, eventType); h != nil {
		target.RemoveEventListener(&h.Listener)
	}
}

// handlerKey is the key of every handler, since a target has only one for each type.
type handlerKey struct{}

func findHandler(target dom.Target, eventType string) *handler {
	if l := dom.FindListener(target, cmp.Or(prefixedHandlers[eventType], eventType), handlerKey{}, false); l != nil {
		return l.Handler.(*handler)
	}
	return nil
}

// prefixedHandlers has the types that are not spelt as their handlers are.
var prefixedHandlers = map[string]string{
	"webkitanimationend": "webkitAnimationEnd", "webkitanimationiteration": "webkitAnimationIteration",
	"webkitanimationstart": "webkitAnimationStart", "webkittransitionend": "webkitTransitionEnd",
}

func (ev *Events) activeHandler(target dom.Target, eventType string) *handler {
	h := findHandler(target, eventType)
	if h == nil {
		h = &handler{events: ev, target: target}
		h.Type, h.Key = cmp.Or(prefixedHandlers[eventType], eventType), handlerKey{}
		h.Handler, h.Passive = h, ev.passiveByDefault(target, eventType)
		ev.listened[h.Type] = true
		target.AddEventListener(&h.Listener)
	}
	return h
}

// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
func (h *handler) value() *idl.Object {
	if h == nil {
		return nil
	}
	// Only the page's own document runs scripts.
	if h.element != nil && h.element.Document() == h.events.document {
		h.compile()
	}
	return h.callback
}

func (h *handler) compile() {
	r, element, name := h.events.Realm, h.element, "on"+strings.ToLower(h.Type)
	parameters := []string{"event"}
	var scopes []*idl.Object
	if h.target == element {
		scopes = append(scopes, r.WrapNode(element.Document().Node))
		if form := forms.Owner(element); form != nil && forms.Type(element) != "" {
			scopes = append(scopes, r.WrapNode(form))
		}
		scopes = append(scopes, r.WrapNode(element))
	} else if h.Type == "error" {
		parameters = []string{"event", "source", "lineno", "colno", "error"}
	}
	source := js.Source{Text: h.body, Pos: markup.AttributePosition(element, name)}
	if source.Pos.File == "" { // a script set the attribute, so it is a file of its own
		source.Pos.File = h.events.attributeFile(name, h.body)
	}
	var err *js.Error
	h.element = nil
	if h.callback, err = r.Engine.CompileFunction(source, name, parameters, scopes...); err != nil {
		r.Uncaught(err)
	}
}

// HandleEvent calls the handler, and lets its result cancel the event.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
func (h *handler) HandleEvent(event *dom.Event) {
	ev, e, callback := h.events, event.Data.(*Event), h.value()
	if callback == nil || !js.IsFunction(callback) {
		return
	}
	// The global onerror is the odd one: it gets five arguments, and cancels with true.
	args, cancelWith := ev.arguments(e), ev.Realm.Bool(false)
	if e.class == "ErrorEvent" && e.Type == "error" && h.target == ev.Global {
		args, cancelWith = nil, ev.Realm.Bool(true)
		for _, name := range []string{"message", "filename", "lineno", "colno", "error"} {
			args = append(args, ev.arguments(e)[0].(*idl.Object).Get(name))
		}
	}
	var result idl.Value
	ev.runListener(e, callback, func() (err *js.Error) {
		result, err = ev.Realm.Engine.Call(callback, ev.wrapTarget(e.CurrentTarget()), args...)
		return err
	})
	if result.StrictEquals(cancelWith) && !h.Passive {
		e.PreventDefault()
	}
}

// attributeFile names a handler's text that is in no file, and shows it to the trace.
func (ev *Events) attributeFile(name, body string) string {
	ev.attributeFiles++
	file := fmt.Sprintf("%s attribute %d", name, ev.attributeFiles)
	ev.Realm.Tracer.Emit(trace.Event{Kind: trace.Source, Pos: trace.Position{File: file}, Text: body})
	return file
}
