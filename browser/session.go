package browser

import (
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/indexeddb"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
	"github.com/frameloop/frameloop/setup"
)

// A session is what a page and its workers share.
type session struct {
	options    Options
	server     *network.Server
	chooser    *clock.Chooser
	channels   messaging.Broadcasts
	objectURLs *blobs.Store
	databases  indexeddb.Storage
	// running is the loop whose turn it is, and so the one that a limit has to unwind.
	running   *eventLoop
	threads   int // workers that are alive
	uncaughts int
	generated int               // scripts that came from no file
	urls      map[string]string // of the scripts, by file
}

func newSession(run prepare.Run, options Options) (s *session, err error) {
	s = &session{options: options, chooser: run.Chooser, urls: map[string]string{}, objectURLs: blobs.NewStore(network.Origin)}
	if s.server, err = run.Server(setup.Options(options)); err != nil {
		return nil, err
	}
	s.server.ObjectURL = s.objectURLs.Content
	return s, nil
}
