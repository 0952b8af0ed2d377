package indexeddb

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// https://w3c.github.io/IndexedDB/#request-api
type request struct {
	events.Target
	source      idl.Value
	transaction *transaction
	done        bool
	result      idl.Value
	err         *idl.Object
}

func (q *request) settle(result idl.Value, err *idl.Object) {
	if q.done, q.result, q.err = true, result, err; result == nil {
		q.result = idl.Undefined()
	}
}

func errorEvent() events.Init { return events.Init{Type: "error", Bubbles: true, Cancelable: true} }

func (f *factory) describeRequest(i *idl.Interface) {
	m := idl.On[*request](i)
	outcome := func(name string, get func(*request) idl.Value) {
		m.Attribute(name, func(q *request) idl.Value {
			if !q.done {
				panic(f.realm.Exception("InvalidStateError", "Failed to read the '"+name+"' property from 'IDBRequest': The request has not finished."))
			}
			return get(q)
		}, nil)
	}
	outcome("result", func(q *request) idl.Value { return q.result })
	outcome("error", func(q *request) idl.Value { return q.err })
	m.Attribute("source", func(q *request) idl.Value { return q.source }, nil)
	m.Attribute("transaction", func(q *request) idl.Value {
		if q.transaction == nil {
			return nil
		}
		return q.transaction.Object()
	}, nil)
	m.String("readyState", func(q *request) string {
		if q.done {
			return "done"
		}
		return "pending"
	}, nil)
	f.events.Handlers(i, "success", "error")
}
