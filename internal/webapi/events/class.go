package events

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// A class describes Event or one of its subclasses. Most are only a list of
// read-only attributes, which the constructor takes from its dictionary.
type class struct {
	name, parent string
	members      []member
	// required names the member that the constructor cannot do without, if there is one.
	required string
	// legacyInit is the signature of the class's init… method, if it has one:
	// its name, then the members that follow type, bubbles and cancelable.
	legacyInit string
	// more adds the members that are not plain attributes.
	more func(*Events, idl.Members[*Event])
}

// A member is an attribute, and the dictionary member that sets it.
type member struct {
	name string
	// convert gives the attribute's default when its input is missing.
	convert converter
}

type converter func(*idl.Realm, idl.Input) idl.Value

func (ev *Events) defineClasses(classes []class) {
	for i := range classes {
		k := &classes[i]
		ev.Realm.Define(k.name, k.parent, func(i *idl.Interface) { ev.describeClass(k, idl.On[*Event](i)) })
	}
}

// allMembers lists a class's members with its ancestors' first.
func allMembers(name string) []member {
	for _, classes := range [][]class{commonClasses, windowClasses} {
		for _, k := range classes {
			if k.name == name {
				return append(allMembers(k.parent), k.members...)
			}
		}
	}
	return nil
}

func (ev *Events) describeClass(k *class, m idl.Members[*Event]) {
	all := allMembers(k.name)
	argc := 1
	if k.required != "" {
		argc = 2
	}
	m.Constructor(argc, func(c idl.Call) *Event {
		e := ev.newEvent(k.name)
		e.Type = c.Arg(0).String()
		init := c.Arg(1).Dict()
		e.Bubbles, e.Cancelable, e.Composed = init.Get("bubbles").Bool(), init.Get("cancelable").Bool(), init.Get("composed").Bool()
		for _, member := range all {
			if given := init.Get(member.name); !given.Missing() {
				ev.assign(e, member, given)
			} else if member.name == k.required {
				panic(given.TypeError("Required member is undefined."))
			}
		}
		return e
	})
	for _, member := range k.members {
		if !strings.HasPrefix(member.name, "modifier") { // only getModifierState shows those
			m.Attribute(member.name, func(e *Event) idl.Value { return ev.read(e, member) }, nil)
		}
	}
	if k.legacyInit != "" {
		ev.describeLegacyInit(m, strings.Fields(k.legacyInit), all)
	}
	if k.more != nil {
		k.more(ev, m)
	}
}

// relatedTarget lives in the dom.Event, because dispatch changes it at the edge of a shadow tree.
const relatedTarget = "relatedTarget"

func (ev *Events) assign(e *Event, member member, given idl.Input) {
	if member.name == relatedTarget {
		e.RelatedTarget = idl.AsOptional[dom.Target](given, "EventTarget")
	} else {
		e.set(member.name, member.convert(ev.Realm, given))
	}
}

func (ev *Events) read(e *Event, member member) idl.Value {
	if member.name == relatedTarget {
		return ev.wrapTarget(e.RelatedTarget)
	}
	if e.fields[member.name] == nil {
		e.set(member.name, member.convert(ev.Realm, ev.Realm.Input(nil)))
	}
	return e.fields[member.name]
}

// https://dom.spec.whatwg.org/#dom-event-initevent
func (ev *Events) describeLegacyInit(m idl.Members[*Event], signature []string, all []member) {
	m.Action(signature[0], 1, func(e *Event, c idl.Call) {
		eventType := c.Arg(0).String()
		if e.Dispatching() {
			return
		}
		e.Reset()
		e.Type, e.Bubbles, e.Cancelable = eventType, c.Arg(1).Bool(), c.Arg(2).Bool()
		e.uninitialized, e.Trusted = false, false
		for i, name := range signature[1:] {
			ev.assign(e, all[slices.IndexFunc(all, func(m member) bool { return m.name == name })], c.Arg(3+i))
		}
	})
}

func boolean(r *idl.Realm, in idl.Input) idl.Value  { return r.Bool(in.Bool()) }
func long(r *idl.Realm, in idl.Input) idl.Value     { return r.Int(in.Int()) }
func unsigned(r *idl.Realm, in idl.Input) idl.Value { return r.Int(in.Uint()) }
func double(r *idl.Realm, in idl.Input) idl.Value   { return r.Float(in.FloatOr(0)) }
func size(r *idl.Realm, in idl.Input) idl.Value     { return r.Float(in.FloatOr(1)) }
func text(r *idl.Realm, in idl.Input) idl.Value     { return r.String(in.StringOr("")) }
func anything(_ *idl.Realm, in idl.Input) idl.Value { return in.Value }

func anyOrNull(_ *idl.Realm, in idl.Input) idl.Value {
	if in.Missing() {
		return idl.Null()
	}
	return in.Value
}

func textOrNull(r *idl.Realm, in idl.Input) idl.Value {
	return r.StringOrNull(in.StringOrEmpty(), !in.Nullish())
}

func doubleOrNull(r *idl.Realm, in idl.Input) idl.Value {
	if in.Nullish() {
		return idl.Null()
	}
	return r.Float(in.Float())
}

func instanceOrNull(name string) converter {
	return func(r *idl.Realm, in idl.Input) idl.Value {
		if !in.Nullish() && !r.Implements(in.Value, name) {
			panic(in.TypeError("Failed to convert value to '%s'.", name))
		}
		return anyOrNull(r, in)
	}
}

func ports(r *idl.Realm, in idl.Input) idl.Value {
	var given []idl.Input
	if !in.Missing() {
		given = idl.Sequence(in, func(port idl.Input) idl.Input { return port })
	}
	return idl.FrozenArray(r, given, func(port idl.Input) idl.Value {
		idl.As[dom.Target](port, "MessagePort")
		return port.Value
	})
}
