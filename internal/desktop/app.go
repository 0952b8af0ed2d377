// Package desktop is the window: it ties the editor, the player and the panes together, and holds the
// controls. It takes plain input events and draws on a ui.Canvas, so tests need no display.
package desktop

import (
	"cmp"
	"io"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/document"
	"github.com/frameloop/frameloop/internal/desktop/editor"
	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// choreInterval is how often drafts and settings are written, and the file is looked at.
	choreInterval = 300 * time.Millisecond
	noticeTime    = 6 * time.Second
)

// Options say what the window opens, and what it may use.
type Options struct {
	// Config is the command line's. With no File, the window opens the gallery's default example.
	Config program.Config
	// OwnViewport reports that the user chose the viewport, so that it holds for the examples too.
	OwnViewport bool
	// Dark is the theme to use if the user has not chosen one.
	Dark bool
	// Language is likewise the one to use, and OwnLanguage reports that it holds whatever the user chose before.
	Language       words.Language
	OwnLanguage    bool
	Store          store.Store
	Clipboard      ui.Clipboard
	Stdout, Stderr io.Writer
}

// focus is what the keyboard goes to.
type focus uint8

const (
	focusControls focus = iota
	focusEditor
	focusPage
)

// App is the window's whole state.
type App struct {
	options  Options
	ui       ui.UI
	commands []command
	tips     map[string]string // for each command's button

	settings        store.Settings
	settingsChanged bool
	fullscreen      bool
	sinceChores     time.Duration

	doc *document.Document
	// opened keeps each document, with its edits and its undo, for when the user comes back to it.
	opened   map[string]*document.Document
	config   program.Config  // for doc, less its text
	reading  gallery.Reading // of the text that was last run
	progress progress
	drafts   []store.Draft // but for doc's
	errands  []errand
	player   *player.Player
	drawn    *history.History // the run that the panes' caches are of

	editor    editor.View
	source    sourceTabs
	page      pane.Page
	tree      pane.Tree
	variables pane.Variables
	promises  pane.Promises
	console   pane.Console
	timeline  pane.Timeline

	focus     focus
	pageKeys  map[string]string // the keys that are down in the page: their values, by their names
	dialog    dialog.Dialog
	tab       panes.Detail
	maximized panes.Pane
	hadPage   bool
	compact   bool
	thread    int32
	selected  trace.ID
	notice    notice
}

// notice is a message that shows for a few seconds.
type notice struct {
	text    words.Message
	problem bool
	left    time.Duration
}

// New opens the program that options name, and starts to play it.
func New(options Options) (*App, error) {
	a := &App{options: options, opened: map[string]*document.Document{}, pageKeys: map[string]string{}}
	a.commands = a.listCommands()
	a.editor = editor.View{Clipboard: options.Clipboard, Focus: func() { a.setFocus(focusEditor) }}
	a.page.Send = a.pointAtPage
	a.timeline.Scrub = func(t time.Duration) {
		a.setFocus(focusControls)
		a.player.SeekTime(t)
	}
	var err error
	a.settings, err = options.Store.Settings()
	a.report(words.Say("window.problem.read-settings"), err)
	a.applyTheme()
	a.setLanguage(a.firstLanguage())
	return a, a.openFirst()
}

// Close keeps what is unsaved, and ends the simulation.
func (a *App) Close() error {
	a.player.Close()
	for _, e := range a.errands {
		e.Stop()
	}
	if a.settingsChanged {
		a.saveSettings()
	}
	return a.doc.KeepDraft()
}

// Window says what the real window should be like.
func (a *App) Window() ui.Window {
	w := ui.Window{Title: a.windowTitle().In(a.ui.Language), Cursor: a.ui.Cursor(), Zoom: cmp.Or(a.settings.Zoom, 1), Fullscreen: a.fullscreen}
	if w.Zoom = ui.Clamp(w.Zoom, smallestZoom, largestZoom); a.doc.Edited() {
		w.Title = "*" + w.Title
	}
	if files, ok := a.dialog.(*dialog.Files); ok {
		w.Caret = files.Field.CaretRect()
	} else if a.dialog == nil && a.focus == focusEditor {
		w.Caret = a.editor.CaretRect()
	} else if a.dialog == nil && a.focus == focusPage {
		w.Caret, _ = a.ui.Find("page")
	}
	return w
}

// windowTitle names the document, and says how a window that is at rest stands.
func (a *App) windowTitle() words.Message {
	name := a.reading.File
	switch failure, _ := a.player.Failure(); {
	case a.focus == focusEditor:
		return words.Say("window.title.editing").Text("name", name)
	case a.player.Busy():
	case !failure.IsZero():
		return words.Say("window.title.stopped").Text("name", name)
	case !a.player.Playing():
		return words.Say("window.title.paused").Text("name", name).Int("step", int(a.player.State().Cursor))
	case a.player.Finished():
		return words.Say("window.title.idle").Text("name", name)
	}
	return words.Say("window.title.running").Text("name", name)
}

// Find returns where a named button or pane was last drawn.
func (a *App) Find(name string) (ui.Rect, bool) { return a.ui.Find(name) }

// Update takes input and lets time pass. It reports whether the window has to be drawn again.
func (a *App) Update(events []ui.Event, elapsed time.Duration) (redraw bool) {
	redraw = a.ui.Advance(elapsed) || len(events) > 0
	for _, e := range events {
		a.handle(e)
	}
	redraw = a.player.Update(elapsed) || redraw
	redraw = a.finishErrands() || redraw
	redraw = a.timeline.Update(a.model(), elapsed) || redraw
	if a.notice.left -= elapsed; a.notice.left <= 0 && !a.notice.text.IsZero() {
		a.notice, redraw = notice{}, true
	}
	if a.sinceChores += elapsed; a.sinceChores >= choreInterval {
		a.sinceChores = 0
		redraw = a.doChores() || redraw
	}
	return redraw
}

func (a *App) handle(e ui.Event) {
	switch e.Kind {
	case ui.MouseDown:
		// The editor and the page take the focus back if the click is theirs.
		if page, _ := a.ui.Find("page"); !page.Contains(e.At) && a.dialog == nil {
			a.setFocus(focusControls)
		}
		a.ui.Handle(e)
	case ui.MouseMove, ui.MouseUp, ui.Wheel:
		a.ui.Handle(e)
	case ui.FileDrop:
		a.report(words.Say("window.problem.open"), a.openFile(e.Text))
	default:
		a.handleKeyboard(e)
	}
}

func (a *App) handleKeyboard(e ui.Event) {
	switch {
	case a.runCommand(e):
	case a.pastesProgram(e):
		a.pasteProgram()
	case a.dialog != nil:
		a.dialog.Handle(e)
	case a.focus == focusEditor:
		a.report(words.Say("window.problem.clipboard"), a.editor.Handle(e))
	case a.focus == focusPage:
		a.typeInPage(e)
	}
}

func (a *App) doChores() (changed bool) {
	before := [...]bool{a.doc.Conflict, a.notice.text.IsZero()}
	reloaded, err := a.doc.Refresh()
	if a.report(words.Say("window.problem.reread"), err); reloaded {
		a.run()
		a.say(words.Say("window.notice.reloaded").Text("name", a.doc.Name))
	}
	a.report(words.Say("window.problem.back-up"), a.doc.KeepDraft())
	if a.settingsChanged {
		a.saveSettings()
	}
	return reloaded || before != [...]bool{a.doc.Conflict, a.notice.text.IsZero()}
}

func (a *App) saveSettings() {
	a.settingsChanged = false
	a.report(words.Say("window.problem.save-settings"), a.options.Store.SaveSettings(a.settings))
}

func (a *App) say(text words.Message) { a.notice = notice{text: text, left: noticeTime} }

// report tells the user what failed, if anything did.
func (a *App) report(what words.Message, err error) {
	if err != nil {
		a.notice = notice{text: words.Say("window.problem.because").Phrase("what", what).Phrase("cause", words.Of(err)), problem: true, left: 2 * noticeTime}
	}
}

func (a *App) dark() bool {
	return a.settings.Theme == "dark" || a.settings.Theme != "light" && a.options.Dark
}

func (a *App) applyTheme() {
	if a.ui.Theme = ui.Light(); a.dark() {
		a.ui.Theme = ui.Dark()
	}
}
