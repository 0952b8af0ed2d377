package nodeapi

import (
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/fetch"
	"github.com/frameloop/frameloop/internal/webapi/streams"
)

// installWebStreams adds the web's streams, the classes that hold one, and fetch.
func (a *API) installWebStreams(ev *events.Events) {
	s := streams.InstallForNode(ev, func(steps func()) {
		a.loop.NextTick(Job{Via: streams.Via, Context: a.engine.Continuation(), Run: steps})
	})
	blobs.InstallForNode(ev.Realm, s)
	fetch.InstallClasses(ev, s)
	a.lazyGlobal("fetch", "internal/fetch", "fetch")
}
