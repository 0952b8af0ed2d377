// Package indexeddb is IndexedDB, in memory.
//
// https://w3c.github.io/IndexedDB/
package indexeddb

import (
	"maps"
	"slices"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// Chromium keeps databases in another process, so an answer comes after the timers and messages that are due.
const (
	roundTrip = 500 * time.Microsecond
	openDelay = 2 * time.Millisecond
)

// A factory is one thread's way to the storage.
type factory struct {
	realm   *idl.Realm
	events  *events.Events
	tasks   *tasks.Scheduler
	storage *Storage
	wake    func()

	line  tasks.Line
	due   time.Duration  // when the last task that was posted is to be queued
	fresh []*transaction // made since the last microtask checkpoint
}

// Install defines the interfaces, for a window or a worker. wake tells the thread of a task that another may have posted.
func Install(ev *events.Events, scheduler *tasks.Scheduler, storage *Storage, wake func()) {
	r := ev.Realm
	f := &factory{realm: r, events: ev, tasks: scheduler, storage: storage, wake: wake}
	r.Define("IDBFactory", "", f.describeFactory)
	r.Define("IDBRequest", "EventTarget", f.describeRequest)
	r.Define("IDBOpenDBRequest", "IDBRequest", func(i *idl.Interface) { ev.Handlers(i, "blocked", "upgradeneeded") })
	r.Define("IDBDatabase", "EventTarget", f.describeConnection)
	r.Define("IDBTransaction", "EventTarget", f.describeTransaction)
	r.Define("IDBObjectStore", "", f.describeStore)
	r.Define("IDBIndex", "", f.describeIndex)
	r.Define("IDBCursor", "", f.describeCursor)
	r.Define("IDBCursorWithValue", "IDBCursor", describeCursorWithValue)
	r.Define("IDBKeyRange", "", describeKeyRange)
	r.Define("IDBRecord", "", describeRecord)
	r.Define("DOMStringList", "", describeStringList)
	r.Global.Value("indexedDB", func() idl.Value {
		f.line = scheduler.NewLine()
		before := r.Engine.AfterCheckpoint
		r.Engine.AfterCheckpoint = func() {
			before()
			f.deactivateFresh()
		}
		return r.Wrap("IDBFactory", f)
	})
}

// https://w3c.github.io/IndexedDB/#cleanup-indexed-database-transactions
func (f *factory) deactivateFresh() {
	for _, t := range f.fresh {
		t.deactivate()
	}
	f.fresh = nil
}

// post runs steps in a task, no sooner than at, and after those that were posted before it.
func (f *factory) post(at time.Duration, via string, steps func()) {
	task := &tasks.Task{Queue: trace.Database, Line: f.line, Via: via, Steps: steps}
	if f.due = max(f.due, at); f.due < f.realm.Clock.Now() {
		f.tasks.Post(task)
	} else {
		f.tasks.Deliver(task, f.due)
	}
	f.wake()
}

// soon is post for the answer to something that is asked now.
func (f *factory) soon(via string, steps func()) { f.post(f.realm.Clock.Now()+roundTrip, via, steps) }

// A parcel is a platform object in storage. It makes the object anew for whoever reads it.
type parcel func(*idl.Realm) *idl.Object

func (f *factory) serialize(c idl.Call, v idl.Value) *clone.Data {
	data, err := clone.Write(c.Engine, v, nil, clone.Hooks{Serialize: func(o *idl.Object) (any, bool) {
		if e, ok := idl.Unwrap[*dom.Error](f.realm, o); ok {
			return parcel(func(r *idl.Realm) *idl.Object { return r.Exception(e.Name, e.Message) }), true
		}
		blob := blobs.Of(f.realm, o)
		return parcel(blob.Wrap), blob != nil
	}})
	if err != nil {
		panic(c.Exception("DataCloneError", err.Error()))
	}
	return data
}

func (f *factory) deserialize(data *clone.Data) idl.Value {
	v, _ := data.Read(f.realm.Engine, clone.Hooks{Deserialize: func(p any) *idl.Object { return p.(parcel)(f.realm) }})
	return v
}

type stringList []string

func namesOf[V any](r *idl.Realm, named map[string]V) idl.Value {
	return r.Wrap("DOMStringList", stringList(slices.Sorted(maps.Keys(named))))
}

// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-domstringlist-interface
func describeStringList(i *idl.Interface) {
	m := idl.On[stringList](i)
	m.Indexed(func(l stringList) int { return len(l) }, func(l stringList, n int) idl.Value { return i.Realm().String(l[n]) })
	m.Method("item", 1, func(l stringList, c idl.Call) idl.Value {
		if n := c.Arg(0).Uint(); n < len(l) {
			return c.String(l[n])
		}
		return idl.Null()
	})
	m.Method("contains", 1, func(l stringList, c idl.Call) idl.Value { return c.Bool(slices.Contains(l, c.Arg(0).String())) })
}
