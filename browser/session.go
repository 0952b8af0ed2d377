package browser

import (
	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js/project"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/indexeddb"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
	"github.com/frameloop/frameloop/setup"
)

// A session is what a page and its workers share.
type session struct {
	options Options
	server  *network.Server
	root    *files.Root
	project *project.Project
	// packaged has the files that were reached through a package's name.
	packaged   map[string]bool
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
	s.root, s.packaged = run.Root, map[string]bool{}
	s.project = project.New(run.Root, project.Listener{Broken: s.brokenSettings, Tracer: func() *tracer.Tracer { return s.running.tracer }})
	s.server.Elsewhere = s.publicFile
	s.server.ObjectURL = s.objectURLs.Content
	return s, nil
}
