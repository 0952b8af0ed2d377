// Package setup declares the options of a run, for every host. The Options of packages browser and
// node have these fields, and convert to each other.
package setup

import (
	"io"
	"io/fs"
	"time"

	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// Options says where a program's files are, describes the simulated device, and says where output goes.
// The zero value works. A host ignores the fields that are for another.
type Options struct {
	// FS, if set, takes the place of this machine's files. The main file, Root and the files
	// of Mocks and routes are then paths within it, and nothing else is read.
	FS fs.FS `json:"-"`
	// Root is the only folder that the program can read, and the root of a page's URLs.
	// The default is the main file's own folder.
	Root string
	// Mocks maps URLs to the files that answer them. Any other remote URL fails, as it does offline.
	// In place of a file, ":404" or ":offline" says that the request is meant to fail, so that it leaves no gap.
	// For Node, ":404" says the same of a module.
	Mocks map[string]string
	// Routes answer requests, ahead of Mocks and the root. Those in RoutesFile, a list in JSON, come after them.
	Routes     []route.Route
	RoutesFile string

	// CPUSlowdown multiplies the cost of all work. The default is 1.
	CPUSlowdown float64
	// Seed seeds Math.random and crypto's random bytes.
	Seed uint64
	// Schedule is the ID of an order that exploring found. The default is Chromium's or Node's usual order.
	Schedule string
	// Limits stop a runaway program.
	Limits limit.Limits

	// URL is a page's path, query and fragment. The default is the main file's own place in the root.
	URL string
	// Width and Height give a page's viewport in CSS pixels. The default is 800 by 600.
	Width, Height int
	// Hz is the refresh rate of a page's display. The default is 60.
	Hz float64
	// Latency is how long a page's request takes. The default is 3 ms.
	Latency time.Duration

	// Node10 makes Node follow version 10, which runs ticks and promises only after
	// each batch of timers or immediates. The default follows Node 24.
	Node10 bool `json:"-"`
	// Args are a Node script's arguments, and Env is all of its environment.
	Args []string
	Env  map[string]string
	// Dir is a Node script's working folder. The default, and what stands in for one outside Root, is the main file's.
	Dir string
	// Stdin is all of a Node script's standard input. OpenStdin, if set, is asked for it instead, once the script reads.
	Stdin     string
	OpenStdin func() (string, error) `json:"-"`

	// Stdout takes console lines. Stderr takes warnings, uncaught errors and hints. Nil discards.
	Stdout, Stderr io.Writer `json:"-"`
	// Trace is called with each event, as it happens. Of the program's methods it may call only Now, and a page's Send.
	Trace func(trace.Event) `json:"-"`
	// Level says which events Trace gets. The default is all of them.
	Level trace.Level `json:"-"`
}
