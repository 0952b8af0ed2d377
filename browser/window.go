package browser

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/vsync"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/frames"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/internal/webapi/navigation"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
	"github.com/frameloop/frameloop/setup"
	"github.com/frameloop/frameloop/trace"
)

// emptyPage is where a bare script runs.
const emptyPage = "<!doctype html><html><head></head><body></body></html>"

// A window is the event loop that has a document, a screen and a user.
type window struct {
	*eventLoop
	rendering
	nesting
	url      string
	document *dom.Document
	nodes    *nodes.Bindings
	history  *navigation.Session
	loader   *loader
	user     *user
	ignored  *ignored
	input    *input.Handler
	lastMove *tasks.Task
	hidden   bool // the user is in another tab
	// appointments counts the times that the page's owner is waiting for.
	appointments int

	pacer           *vsync.Pacer
	animationFrames *frames.Animation
	viewTransitions *frames.ViewTransitions
}

func newWindow(file, source string, options Options) (*window, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	run, err := prepare.New(file, setup.Options(options))
	if err != nil {
		return nil, err
	}
	s, err := newSession(run, options)
	if err != nil {
		return nil, err
	}
	w := &window{document: dom.NewDocument()}
	if w.url, err = pageURL(network.URLOf(run.Main), options.URL); err != nil {
		return nil, err
	}
	host.SetLimits(w.document, options.Limits.Nodes, options.Limits.Depth)
	if w.eventLoop, err = s.newEventLoop("Window", run.Clock, run.Tracer, func() string { return markup.BaseURL(w.document, w.url) }); err != nil {
		return nil, err
	}
	w.engine.WatchGrowth(watchdog.Measure{What: words.Say("guard.measure.dom"), Size: func() int { return host.Size(w.document) }, Huge: 100_000})
	w.origin = network.Origin
	s.running, w.unhandled = w.eventLoop, w.printUncaught
	w.user, w.loader = &user{window: w}, &loader{window: w, readyState: "loading"}
	w.pacer = vsync.New(w, w.tasks, options.Hz)
	w.tasks.BeforePick, w.tasks.Rivals, w.tasks.Expects = w.beforePick, w.rivals, w.expectsMore
	w.tasks.Topics = eventTopics

	w.tracer.Emit(trace.Event{Kind: trace.Begin, Name: "browser", Detail: trace.Device{
		Width: options.Width, Height: options.Height, Hz: options.Hz, Phase: w.pacer.Display().Phase,
	}})
	w.open(file, source, network.URLOf(run.Main))
	w.install()
	return w, nil
}

// open queues the first task: parsing.
func (w *window) open(file, text, fileURL string) {
	l, source := w.loader, w.newSource(file, text, w.url)
	if text = source.Text; !files.IsHTML(file) {
		source.URL = fileURL
		source = w.inProject(source)
		extension := strings.ToLower(filepath.Ext(file))
		isModule := slices.Contains([]string{".mjs", ".mts", ".jsx", ".tsx"}, extension) || w.engine.IsModule(source)
		if isModule {
			source = w.withEnvironment(source)
		}
		l.main, text = &script{source: source, isModule: isModule}, emptyPage
	}
	l.parser = markup.NewParser(w.document, file, text)
	l.later(trace.ViaParse, l.parse)
}

// install gives the window what a worker does not have.
func (w *window) install() {
	r, l := w.realm, w.loader
	global := func() idl.Value { return r.Global.Object() }
	r.Global.Unforgeable("window", global)
	r.Global.Replaceable("frames", global)
	w.messaging.InstallWindow(w.origin)
	w.animationFrames = frames.InstallAnimation(r, w.pacer.Request)
	w.viewTransitions = frames.InstallViewTransitions(r, w.tasks, w.pacer.Request, w.holdFrames)
	w.inIdleCallback = frames.InstallIdle(r, w.tasks, w.pacer).Running

	w.watchMutations()
	w.watchIgnoredCode()
	w.events.URLOf = w.urlOf
	w.events.InstallDocument(w.document)
	w.nodes = nodes.Install(r, nodes.Page{
		Document: w.document, Events: w.events,
		URL: func() string { return w.url }, ReadyState: l.observedReadyState,
		CurrentScript: l.currentScript, PrepareScript: l.prepare, Parser: l.writableParser, ComputedValue: w.computedValue,
		SourceRead: w.ignored.read, MissingGlobal: w.missingGlobal, Hidden: func() bool { return w.top().hidden },
	})
	w.nodes.Attend(l.parser)
	w.installPlatform()
	w.installRendering()
	w.installControls()
	w.installFrames()
	w.watchUnsimulated()
}

// urlOf returns the URL of the script that a file held.
func (w *window) urlOf(file string) string { return cmp.Or(w.urls[file], w.url) }

func (w *window) beforePick() {
	w.pacer.Prioritize()
	if w.chooser.Open() {
		w.beforeChoice()
	}
}
