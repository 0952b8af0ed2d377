package messaging

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
)

func transferList(in idl.Input) []idl.Value {
	if in.Missing() {
		return nil
	}
	return idl.Sequence(in, func(item idl.Input) idl.Value {
		if item.Object() == nil {
			panic(item.TypeError("Failed to convert value to 'object'."))
		}
		return item.Value
	})
}

// Hooks lets this thread's ports, blobs and exceptions through a structured clone.
func (m *Ports) Hooks() clone.Hooks {
	return clone.Hooks{Serialize: m.serialize, Transfer: m.transfer, Deserialize: m.deserialize}
}

// write copies a call's first argument now, so that later changes to it do not show.
func (m *Ports) write(c idl.Call, transfer []idl.Value) *clone.Data {
	data, err := clone.Write(c.Engine, c.Args[0], transfer, m.Hooks())
	if err != nil {
		panic(m.host.CloneError(c, err.Error()))
	}
	return data
}

// read returns a copy for this thread, and the array of ports that came with it, if any did.
func (m *Ports) read(data *clone.Data) (value, ports idl.Value) {
	r := m.realm
	value, transferred := data.Read(r.Engine, m.Hooks())
	transferred = slices.DeleteFunc(transferred, func(o *idl.Object) bool { return !r.Implements(o, "MessagePort") })
	if len(transferred) == 0 {
		return value, nil
	}
	return value, idl.FrozenArray(r, transferred, func(o *idl.Object) idl.Value { return o })
}

// A parcel is a platform object between threads. It makes the object anew for the one that receives it.
type parcel func(*Ports) *idl.Object

func (m *Ports) serialize(o *idl.Object) (any, bool) {
	if exception, ok := idl.Unwrap[*dom.Error](m.realm, o); ok {
		return parcel(func(to *Ports) *idl.Object { return to.realm.Exception(exception.Name, exception.Message) }), true
	}
	if blob := blobs.Of(m.realm, o); blob != nil {
		return parcel(func(to *Ports) *idl.Object { return blob.Wrap(to.realm) }), true
	}
	return nil, false
}

func (m *Ports) transfer(o *idl.Object) func() any {
	port, ok := idl.Unwrap[*Port](m.realm, o)
	if !ok || port.end == nil {
		return nil
	}
	return func() any {
		end := port.detach()
		return parcel(func(to *Ports) *idl.Object { return to.realm.Wrap("MessagePort", to.newPort(end)) })
	}
}

func (m *Ports) deserialize(p any) *idl.Object { return p.(parcel)(m) }
