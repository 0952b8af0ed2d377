package desktop

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/document"
	"github.com/frameloop/frameloop/internal/desktop/editor"
	"github.com/frameloop/frameloop/internal/desktop/player"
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
	config := a.deviceConfig()
	if config.Host = program.Host(example.Host); !a.options.OwnViewport {
		config.Width, config.Height = gallery.Width, gallery.Height
	}
	a.show(document.FromExample(a.options.Store, example, a.ui.Language), config)
}

// turnPage opens the example some places on from this one.
func (a *App) turnPage(by int) {
	all := gallery.All()
	i := slices.IndexFunc(all, func(e gallery.Example) bool { return e.File == a.doc.Example.File })
	a.openExample(all[(max(i+by, -1)+len(all))%len(all)])
}

func (a *App) openFile(path string) error {
	config := a.deviceConfig()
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
	a.run()
}

// run starts the editor's text from the beginning.
func (a *App) run() {
	a.editor.Name, a.editor.Buffer, a.editor.Language = a.doc.ID(), a.doc.Buffer, languageOf(a.doc.Name)
	config := a.config
	config.File, config.Source, config.HasSource = cmp.Or(a.doc.Path, a.doc.Name), a.doc.Source(), true
	next := player.New(config, player.Options{Stdout: a.options.Stdout, Stderr: a.options.Stderr, Language: a.ui.Language, Breakpoint: a.breakpoint})
	if a.player != nil {
		a.player.Close()
		next.Speed, next.Grain = a.player.Speed, a.player.Grain
	}
	a.player, a.selected, a.thread, a.source = next, 0, 0, sourceTabs{}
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
	if host != program.Browser && files.IsHTML(a.doc.Name) {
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
	if a.doc.Path == "" {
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
	a.dialog = dialog.NewFiles(a.folder(), a.doc.Name, a.options.Clipboard, func(path string) error {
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
