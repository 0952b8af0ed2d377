package events

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// NodeMembers gives an interface the EventEmitter-like members that some of Node's targets have. callback checks a listener.
// https://nodejs.org/api/events.html#class-nodeeventtarget
func (ev *Events) NodeMembers(i *idl.Interface, callback func(idl.Value) idl.Value) {
	m := idl.On[dom.Target](i)
	chain := func(name string, argc int, change func(dom.Target, idl.Call)) {
		m.Method(name, argc, func(target dom.Target, c idl.Call) idl.Value {
			change(target, c)
			return ev.wrapTarget(target)
		})
	}
	for _, name := range []string{"on", "addListener", "once"} {
		chain(name, 2, func(target dom.Target, c idl.Call) {
			l := &scriptListener{events: ev, bare: true, callback: callback(c.Args[1]).(*idl.Object)}
			l.Type, l.Once, l.Handler, l.Key = c.Arg(0).String(), name == "once", l, l.callback
			if l.function, _ = goja.AssertFunction(l.callback); dom.FindListener(target, l.Type, l.callback, false) == nil {
				target.AddEventListener(&l.Listener)
			}
		})
	}
	chain("off", 2, ev.removeEventListener)
	chain("removeListener", 2, ev.removeEventListener)
	chain("removeAllListeners", 0, func(target dom.Target, c idl.Call) {
		types := []string{"message", "messageerror", "close"} // a port's
		if !c.Arg(0).Missing() {
			types = []string{c.Arg(0).String()}
		}
		for _, eventType := range types {
			for _, l := range slices.Collect(target.EventListeners(eventType)) {
				target.RemoveEventListener(l)
			}
		}
	})
	m.Method("listenerCount", 1, func(target dom.Target, c idl.Call) idl.Value {
		return c.Int(len(slices.Collect(target.EventListeners(c.Arg(0).String()))))
	})
}

// FirstListener returns the function or object that first hears a type of event at a target, or nil.
func FirstListener(target dom.Target, eventType string) idl.Value {
	for l := range target.EventListeners(eventType) {
		switch h := l.Handler.(type) {
		case *scriptListener:
			return h.callback
		case *handler:
			return idl.OrNull(h.value())
		}
	}
	return nil
}
