package browser

import (
	"fmt"
	"slices"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// A membrane lets one window's scripts use another's objects. Each window has an engine of
// its own, so an object stays where it was made, and the others get proxies that forward to it.
//
// Departure: a window's own interfaces take no proxy, so a node cannot move into another's document.
type membrane struct {
	proxies       map[*idl.Object]*idl.Object // by what they stand for
	windowProxies map[*frame]*idl.Object
	foreigners    map[*idl.Object]foreigner // by proxy
	postMessages  map[*frame]idl.Value
	indexed       int // how many of window[0], window[1] and so on are defined
}

// A foreigner is an object of another window or, with no owner, whichever window a frame is showing.
type foreigner struct {
	owner  *window
	object *idl.Object
	frame  *frame // nil for the top
}

// makeProxy keeps to the invariants of a proxy, though its target is only a stand-in of the right kind.
const makeProxy = `
	const standIn = kind === 'function' ? (function () {}).bind() : kind === 'array' ? [] : {};
	const traps = {};
	for (const trap of ['get', 'set', 'has', 'deleteProperty', 'defineProperty', 'ownKeys', 'getPrototypeOf', 'setPrototypeOf', 'apply', 'construct']) {
		traps[trap] = (_, ...rest) => forward(trap, ...rest);
	}
	traps.preventExtensions = () => false;
	traps.getOwnPropertyDescriptor = (_, key) => {
		const found = forward('getOwnPropertyDescriptor', key);
		if (found && kind === 'array' && key === 'length') return { value: found.value, writable: true };
		if (!found) return undefined;
		const { value, writable, get, set, enumerable } = found;
		return 'value' in found ? { value, writable, enumerable, configurable: true } : { get, set, enumerable, configurable: true };
	};
	return new Proxy(standIn, traps);`

func (w *window) newProxy(kind string, f foreigner) *idl.Object {
	if w.foreigners == nil {
		w.foreigners, w.proxies = map[*idl.Object]foreigner{}, map[*idl.Object]*idl.Object{}
		w.windowProxies, w.postMessages = map[*frame]*idl.Object{}, map[*frame]idl.Value{}
	}
	forward := w.realm.NewNamespace("Window")
	forward.Function("forward", 1, func(c idl.Call) idl.Value { return w.forward(f, c.Arg(0).String(), c.Rest(1)) })
	proxy := w.engine.Internal("kind, forward", makeProxy, w.realm.String(kind), forward.Object().Get("forward")).(*idl.Object)
	w.engine.Attach(proxy, idl.Foreign{})
	w.foreigners[proxy] = f
	return proxy
}

// windowProxy returns what w's scripts see of a frame's window, or with nil of the top one.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-windowproxy-exotic-object
func (w *window) windowProxy(f *frame) *idl.Object {
	if f == w.frame {
		return w.realm.Global.Object()
	}
	if w.windowProxies[f] == nil {
		proxy := w.newProxy("object", foreigner{frame: f})
		w.windowProxies[f] = proxy
	}
	return w.windowProxies[f]
}

func (w *window) resolve(f foreigner) (*window, *idl.Object) {
	if f.owner != nil {
		return f.owner, f.object
	}
	owner := w.top()
	if f.frame != nil {
		owner = f.frame.window()
	}
	return owner, owner.realm.Global.Object()
}

// adopt returns what w's scripts see of a value of another window's.
func (w *window) adopt(from *window, v idl.Value) idl.Value {
	o, isObject := v.(*idl.Object)
	if !isObject || from == w {
		return v
	}
	f, isProxy := from.foreigners[o]
	switch {
	case isProxy && f.owner == nil:
		return w.windowProxy(f.frame)
	case isProxy:
		return w.adopt(f.owner, f.object)
	case o == from.realm.Global.Object():
		return w.windowProxy(from.frame)
	case w.proxies[o] == nil:
		kind := from.engine.Internal("o", "return Array.isArray(o) ? 'array' : typeof o", o).String()
		proxy := w.newProxy(kind, foreigner{owner: from, object: o})
		w.proxies[o] = proxy
	}
	return w.proxies[o]
}

// forward carries out a proxy's trap in the window that owns the object.
func (w *window) forward(f foreigner, trap string, args []idl.Value) idl.Value {
	owner, object := w.resolve(f)
	if f.owner == nil {
		if v := w.windowMember(f.frame, owner, trap, args); v != nil {
			return v
		}
	}
	theirs := []idl.Value{object}
	for _, arg := range args {
		theirs = append(theirs, owner.adopt(w, arg))
	}
	w.engine.Sync()
	result, thrown := owner.engine.Call(owner.engine.Internal("trap", "return Reflect[trap]", w.realm.String(trap)), nil, theirs...)
	if owner.engine.Sync(); thrown != nil {
		owner.engine.StopIfLimit(thrown)
		panic(w.adopt(owner, thrown.Value))
	}
	return w.adopt(owner, result)
}

// windowMember answers for the members of another window that depend on who asks, and otherwise returns nil.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossoriginproperties-(-o-)
func (w *window) windowMember(f *frame, other *window, trap string, args []idl.Value) idl.Value {
	name := ""
	if trap == "get" {
		name = args[0].String()
	}
	switch {
	case name == "postMessage":
		return w.postMessageTo(f)
	case name == "closed":
		return w.realm.Bool(f != nil && f.removed)
	case w.origin == other.origin && w.origin != "null", slices.Contains([]string{"window", "self", "frames", "parent", "top", "length"}, name):
		return nil
	case name == "then", trap == "get" && js.IsSymbol(args[0]):
		return idl.Undefined()
	case trap == "getPrototypeOf":
		return idl.Null()
	}
	panic(w.realm.Exception("SecurityError", fmt.Sprintf("Blocked a frame with origin %q from accessing a cross-origin frame.", w.origin)))
}

func (w *window) postMessageTo(f *frame) idl.Value {
	if w.postMessages[f] == nil {
		members := w.realm.NewNamespace("Window")
		members.Action("postMessage", 1, func(c idl.Call) {
			to, _ := w.resolve(foreigner{frame: f})
			w.messaging.PostToWindow(c, to.messaging, func() idl.Value { return to.windowProxy(w.frame) })
		})
		w.postMessages[f] = members.Object().Get("postMessage")
	}
	return w.postMessages[f]
}

// printForeign prints a proxy as the window that owns its object would.
func (w *window) printForeign(o *idl.Object) (string, bool) {
	f, isProxy := w.foreigners[o]
	if !isProxy {
		return "", false
	}
	owner, object := w.resolve(f)
	return owner.printer.Format(object), true
}
