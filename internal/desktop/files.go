package desktop

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/document"
	"github.com/frameloop/frameloop/internal/desktop/editor"
	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// openFirst opens what the command line named. Its --do, --schedule and --root are for that program alone.
func (a *App) openFirst() error {
	config := a.options.Config
	switch {
	case config.File == "":
		example, _ := gallery.Find(gallery.Default)
		a.openExample(example)
		return nil
	case config.HasSource:
		a.show(document.FromText(a.options.Store, config.File, config.Source), config)
		return nil
	}
	if err := config.Validate(); err != nil {
		return err
	}
	doc, err := document.Open(a.options.Store, config.File, config.Limits.FileBytes)
	if err == nil {
		a.show(doc, config)
	}
	return err
}

// deviceConfig is the part of the command line that holds for any program.
func (a *App) deviceConfig() program.Config {
	config := a.options.Config
	if a.doc != nil {
		config.Actions, config.Schedule, config.Root = nil, "", ""
	}
	return config
}

func (a *App) openExample(example gallery.Example) {
	a.show(document.FromExample(a.options.Store, example, a.ui.Language), a.lessonConfig(program.Host(example.Host)))
}

// turnPage opens the example some places on from this one.
func (a *App) turnPage(by int) {
	all := gallery.All()
	i := slices.IndexFunc(all, func(e gallery.Example) bool { return e.File == a.doc.Example.File })
	a.openExample(all[(max(i+by, -1)+len(all))%len(all)])
}

func (a *App) openFile(path string) error {
	config := a.deviceConfig()
	path, config.URL = prepare.Main(path, config.Options)
	if config.File, config.Host = path, a.config.Host; files.IsHTML(path) {
		config.Host = program.Browser
	}
	if err := config.Validate(); err != nil {
		return err
	}
	doc, err := document.Open(a.options.Store, path, config.Limits.FileBytes)
	if err == nil {
		a.show(doc, config)
	}
	return err
}

// show makes doc the one in the editor, and runs it.
func (a *App) show(doc *document.Document, config program.Config) {
	if a.doc != nil {
		a.report(words.Say("window.problem.back-up-left"), a.doc.KeepDraft())
	}
	if earlier := a.opened[doc.ID()]; earlier != nil {
		doc = earlier
		doc.Translate(a.ui.Language)
		_, err := doc.Refresh()
		a.report(words.Say("window.problem.reread"), err)
	} else {
		a.report(words.Say("window.problem.restore"), doc.Restore())
	}
	a.doc, a.opened[doc.ID()], a.config, a.dialog, a.tab = doc, doc, config, nil, ""
	if a.setFocus(focusControls); !a.page.Fitted() {
		a.page.ToggleZoom()
	}
	a.drafts, _ = a.listDrafts() // what cannot be read is reported when the list is opened
	a.begin()
}

// read works out what the editor's text is.
func (a *App) read() gallery.Reading {
	return gallery.Read(gallery.Text{
		Name: a.doc.Name, Source: a.doc.Buffer.Text(), Saved: a.doc.Path != "", Untouched: !a.doc.Edited(), Host: string(a.config.Host),
	}, a.ui.Language)
}

// prepare returns the config that runs the editor's text.
func (a *App) prepare() program.Config {
	a.reading = a.read()
	a.config.Host = program.Host(a.reading.Host)
	a.editor.Name, a.editor.Buffer, a.editor.Language = a.doc.ID(), a.doc.Buffer, languageOf(a.reading.File)
	config := a.config
	config.File, config.Source, config.HasSource = filepath.Join(filepath.Dir(a.doc.Path), a.reading.File), a.doc.Source(), true
	return config
}

// begin is run for a text that the user has yet to see, which waits if it has a question.
func (a *App) begin() {
	config := a.prepare()
	a.progress = progress{}
	a.launch(config, a.reading.Lesson != nil && a.reading.Lesson.Held)
}

// run starts the editor's text from the beginning.
func (a *App) run() { a.launch(a.prepare(), false) }

func (a *App) launch(config program.Config, hold bool) {
	a.usePlayer(player.New(config, player.Options{
		Stdout: a.options.Stdout, Stderr: a.options.Stderr, Language: a.ui.Language, Breakpoint: a.breakpoint, Hold: hold,
	}))
}

func (a *App) usePlayer(next *player.Player) {
	if a.player != nil {
		a.player.Close()
		next.Speed, next.Grain = a.player.Speed, a.player.Grain
	}
	if _, asking := a.dialog.(*dialog.Quiz); asking && !next.Held() { // its lines are those of another run
		a.closeDialog()
	}
	a.player, a.selected, a.thread, a.source, a.progress.verdict = next, 0, 0, sourceTabs{}, nil
	clear(a.pageKeys)
}

func languageOf(file string) editor.Language {
	if files.IsHTML(file) {
		return editor.HTML
	}
	return editor.JavaScript
}

func (a *App) breakpoint(pos trace.Position) bool {
	if pos.File == a.mainFile() {
		return a.doc.Buffer.Breakpoint(int(pos.Line))
	}
	other := a.source.others[pos.File]
	return other != nil && other.Buffer.Breakpoint(int(pos.Line))
}

func (a *App) setHost(host program.Host) {
	if host != program.Browser && a.read().Page {
		a.say(words.Say("window.notice.page-on-node"))
		return
	}
	// Actions and schedules belong to the host that they were given for.
	a.config.Host, a.config.Actions, a.config.Schedule, a.tab = host, nil, "", ""
	a.run()
}

func (a *App) folder() string {
	if a.doc.Path != "" {
		return filepath.Dir(a.doc.Path)
	}
	dir, err := os.Getwd()
	a.report(words.Say("window.problem.folder"), err)
	return dir
}

func (a *App) closeDialog() { a.dialog = nil }

func (a *App) chooseExample() {
	a.dialog = dialog.NewExamples(a.doc.Example.File, a.openExample, a.closeDialog)
}

func (a *App) chooseFile() {
	a.dialog = dialog.NewFiles(a.folder(), "", a.options.Clipboard, a.openFile, a.closeDialog)
}

func (a *App) save() {
	if a.doc.Path == "" || a.read().File != a.doc.Name { // a script does not go into a page's file unasked
		a.saveAs()
		return
	}
	if err := a.doc.Save(); err != nil {
		a.report(words.Say("window.problem.save"), err)
		return
	}
	a.say(words.Say("window.notice.saved").Text("path", a.doc.Path))
}

func (a *App) saveAs() {
	a.dialog = dialog.NewFiles(a.folder(), a.read().File, a.options.Clipboard, func(path string) error {
		before := a.doc.ID()
		if err := a.doc.SaveAs(path); err != nil {
			return err
		}
		delete(a.opened, before)
		a.opened[a.doc.ID()], a.dialog, a.config.Root = a.doc, nil, ""
		if files.IsHTML(path) {
			a.config.Host = program.Browser
		}
		a.run()
		a.say(words.Say("window.notice.saved").Text("path", path))
		return nil
	}, a.closeDialog)
}

func (a *App) revert() {
	a.doc.Revert()
	a.run()
	a.say(words.Say("window.notice.reverted"))
}

// copyCommand puts the command line that repeats this run on the clipboard.
func (a *App) copyCommand() {
	run := func(file string) string {
		return player.Quote(slices.Concat([]string{"frameloop", "run", file}, a.player.Arguments())...)
	}
	var line string
	switch name := a.doc.Example.Name(); {
	case a.doc.Edited() || a.stale() || a.doc.Path == "" && name == "":
		a.say(words.Say("window.notice.save-first"))
		return
	case a.doc.Path != "":
		line = run(a.doc.Path)
	case strings.HasSuffix(a.doc.Name, ".mjs"): // standard input is never a module
		line = "frameloop examples " + name + " > " + a.doc.Name + " && " + run(a.doc.Name)
	default:
		line = "frameloop examples " + name + " | " + run("-")
	}
	if err := a.options.Clipboard.Write(line); err != nil {
		a.report(words.Say("window.problem.copy").Text("command", line), err)
		return
	}
	a.say(words.Say("window.notice.copied").Text("command", line))
}
