// Package prepare turns a run's options into what every host starts from.
package prepare

import (
	"cmp"
	"path"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/setup"
)

// A Run is a program's files, its clock and its trace, before there is a loop.
type Run struct {
	Root *files.Root
	// Main is the main file's slash-separated path within Root.
	Main string
	// Dir is the working folder's.
	Dir     string
	Clock   *clock.Clock
	Tracer  *tracer.Tracer
	Chooser *clock.Chooser
}

// Disk returns where a run's files come from.
func Disk(o setup.Options) files.Disk {
	return files.Disk{FS: o.FS, MaxBytes: o.Limits.Filled().FileBytes}
}

// New prepares the run of a main file, which need not exist.
func New(file string, o setup.Options) (r Run, err error) {
	slowdown := cmp.Or(o.CPUSlowdown, 1)
	if err := words.Within(words.Say("options.cpu-slowdown"), slowdown, 0.1, 1000); err != nil {
		return Run{}, err
	}
	if r.Root, r.Main, err = Disk(o).Root(o.Root, file); err != nil {
		return Run{}, err
	}
	r.Dir = path.Dir(r.Main)
	if dir, ok := Disk(o).Within(r.Root, o.Dir); ok && o.Dir != "" {
		r.Dir = dir
	}
	output := tracer.Output{Stdout: o.Stdout, Stderr: o.Stderr, Trace: o.Trace, Level: o.Level}
	r.Clock = clock.NewClock(slowdown)
	r.Tracer = tracer.New(r.Clock, output.Recorded(), output.Send)
	r.Chooser, err = r.Tracer.Chooser(o.Schedule)
	return r, err
}

// Server returns the network that the run sees.
func (r Run) Server(o setup.Options) (*network.Server, error) {
	server, err := network.New(r.Root, o.Mocks, Disk(o))
	if err != nil {
		return nil, err
	}
	return server, server.AddRoutes(o.Routes, o.RoutesFile)
}
