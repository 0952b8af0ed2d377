package indexeddb

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// The modes of a transaction.
const (
	readOnly      = "readonly"
	readWrite     = "readwrite"
	versionChange = "versionchange"
)

// https://w3c.github.io/IndexedDB/#transaction-lifecycle
type state uint8

const (
	active state = iota
	inactive
	committing
	finished
)

// https://w3c.github.io/IndexedDB/#transaction
type transaction struct {
	events.Target
	*factory
	connection       *connection
	mode, durability string
	scope            map[string]*store
	handles          map[*table]*handle

	state         state
	started, busy bool // its turn has come; one of its tasks is on its way
	aborted       bool
	err           *idl.Object
	operations    clock.Queue[operation]
	undo          []func()
	saved         map[*store]bool // those that undo puts back
	afterwards    func()
}

// An operation is a request that waits. It gives a result or an error.
type operation struct {
	request *request // nil for work that no script hears of
	via     string
	asked   time.Duration
	perform func() (idl.Value, *idl.Object)
}

func (c *connection) newTransaction(mode string, scope map[string]*store) *transaction {
	t := &transaction{
		factory: c.factory, connection: c, mode: mode, durability: "default", scope: scope,
		handles: map[*table]*handle{}, saved: map[*store]bool{},
	}
	t.SetEventParent(c)
	c.realm.Wrap("IDBTransaction", t)
	c.db.transactions = append(c.db.transactions, t)
	t.started = !slices.ContainsFunc(c.db.transactions[:len(c.db.transactions)-1], t.waitsFor)
	return t
}

// https://w3c.github.io/IndexedDB/#transaction-scheduling
func (t *transaction) waitsFor(earlier *transaction) bool {
	if t.mode == readOnly && earlier.mode == readOnly {
		return false
	}
	for name := range t.scope {
		if earlier.scope[name] != nil {
			return true
		}
	}
	return false
}

func (f *factory) describeTransaction(i *idl.Interface) {
	m := idl.On[*transaction](i)
	m.Attribute("objectStoreNames", func(t *transaction) idl.Value { return namesOf(f.realm, t.scope) }, nil)
	m.String("mode", func(t *transaction) string { return t.mode }, nil)
	m.String("durability", func(t *transaction) string { return t.durability }, nil)
	m.Attribute("db", func(t *transaction) idl.Value { return t.connection.Object() }, nil)
	m.Attribute("error", func(t *transaction) idl.Value { return t.err }, nil)
	m.Method("objectStore", 1, func(t *transaction, c idl.Call) idl.Value {
		t.requireUnfinished(c)
		s := t.scope[c.Arg(0).String()]
		if s == nil {
			panic(c.Exception("NotFoundError", noSuchStore))
		}
		return t.handle(s, nil).Object()
	})
	m.Action("commit", 0, func(t *transaction, c idl.Call) {
		if t.requireUnfinished(c); t.state != active {
			panic(c.Exception("InvalidStateError", "The transaction is not active."))
		}
		t.state = committing
		t.advance()
	})
	m.Action("abort", 0, func(t *transaction, c idl.Call) {
		if t.state >= committing {
			panic(c.Exception("InvalidStateError", "The transaction has finished."))
		}
		t.abort(nil)
	})
	f.events.Handlers(i, "abort", "complete", "error")
}

func (t *transaction) requireUnfinished(c idl.Call) {
	if t.state == finished {
		panic(c.Exception("InvalidStateError", "The transaction has finished."))
	}
}

func (t *transaction) requireActive(c idl.Call) {
	switch t.state {
	case active:
	case inactive:
		panic(c.Exception("TransactionInactiveError", "The transaction is not active."))
	default:
		panic(c.Exception("TransactionInactiveError", "The transaction has finished."))
	}
}

func (t *transaction) deactivate() {
	if t.state == active {
		t.state = inactive
	}
	t.advance()
}

// whileActive fires an event whose listeners may make requests. If one throws, the transaction aborts.
//
// https://w3c.github.io/IndexedDB/#fire-a-success-event
func (t *transaction) whileActive(dispatch func()) {
	if t.state == inactive {
		t.state = active
	}
	report, threw := t.realm.Uncaught, false
	t.realm.Uncaught = func(err *js.Error) {
		threw = true
		report(err)
	}
	dispatch()
	if t.realm.Uncaught = report; threw && t.state == active {
		t.abort(t.realm.Exception("AbortError", "Uncaught exception in event handler."))
	}
	t.deactivate()
}

// https://w3c.github.io/IndexedDB/#asynchronously-execute-a-request
func (t *transaction) enqueue(q *request, via string, perform func() (idl.Value, *idl.Object)) {
	t.operations.Push(operation{q, via, t.realm.Clock.Now(), perform})
	t.advance()
}

// advance sees to the next request. With none left, and no way to make one, the transaction commits.
func (t *transaction) advance() {
	if !t.started || t.busy || t.state == finished {
		return
	}
	if t.operations.Len() > 0 {
		next := t.operations.Items()[0]
		t.busy = true
		t.post(next.asked+roundTrip, next.via, t.performNext)
	} else if t.state != active {
		t.state, t.busy = committing, true
		t.soon("transaction.complete", func() { t.finish(events.Init{Type: "complete"}) })
	}
}

func (t *transaction) performNext() {
	if t.state == finished {
		return
	}
	op := t.operations.Pop()
	result, err := op.perform()
	switch q := op.request; {
	case q != nil:
		q.settle(result, err)
		t.whileActive(func() {
			if err == nil {
				t.events.Fire(q, "success")
			} else if ignored := t.events.Dispatch(q, errorEvent()); ignored && t.state != finished {
				t.abort(err)
			}
		})
	case err != nil:
		t.abort(err)
	}
	t.busy = false
	t.advance()
}

// willChange makes ready to undo what happens to a store.
func (t *transaction) willChange(s *store) {
	if !t.saved[s] {
		t.saved[s], t.undo = true, append(t.undo, s.snapshot())
	}
}

// https://w3c.github.io/IndexedDB/#abort-a-transaction
func (t *transaction) abort(err *idl.Object) {
	t.state, t.aborted, t.err = finished, true, err
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
	for t.operations.Len() > 0 {
		if op := t.operations.Pop(); op.request != nil {
			t.post(0, op.via, func() {
				op.request.settle(nil, t.realm.Exception("AbortError", "The transaction was aborted, so the request cannot be fulfilled."))
				t.events.Dispatch(op.request, errorEvent())
			})
		}
	}
	t.soon("transaction.abort", func() { t.finish(events.Init{Type: "abort", Bubbles: true}) })
}

func (t *transaction) finish(event events.Init) {
	db := t.connection.db
	t.state, t.undo, t.connection.upgrading = finished, nil, nil
	db.transactions = slices.DeleteFunc(db.transactions, func(other *transaction) bool { return other == t })
	for i, waiting := range db.transactions {
		if !waiting.started && !slices.ContainsFunc(db.transactions[:i], waiting.waitsFor) {
			waiting.started = true
			waiting.advance()
		}
	}
	if t.events.Dispatch(t, event); t.afterwards != nil {
		t.afterwards()
	}
	db.dropClosed()
}
