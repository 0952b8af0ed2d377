package desktop

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
)

const (
	smallestZoom = 0.6
	largestZoom  = 3
)

// command is something that the user can do. Buttons, keys and the list of keys all come from here.
type command struct {
	name string
	// keys are characters or chords. Those with Ctrl and the F keys work even while typing.
	keys []string
	does words.Message
	run  func()
}

func (a *App) listCommands() []command {
	keys := strings.Fields
	grain := func(g history.Grain) func() { return func() { a.player.Grain = g } }
	return []command{
		{"play", keys("Space F8"), words.Say("window.command.play"), a.togglePlay},
		{"forward", keys("ArrowRight F10"), words.Say("window.command.forward"), func() { a.player.StepForward() }},
		{"back", keys("ArrowLeft F7"), words.Say("window.command.back"), func() { a.player.StepBack() }},
		{"over", keys("o"), words.Say("variables.command.over"), func() { a.player.StepOver() }},
		{"out", keys("u"), words.Say("variables.command.out"), func() { a.player.StepOut() }},
		{"statement", keys("1"), words.Say("window.command.statement"), grain(history.ByStatement)},
		{"callback", keys("2"), words.Say("window.command.callback"), grain(history.ByCallback)},
		{"task", keys("3"), words.Say("window.command.task"), grain(history.ByTask)},
		{"frame", keys("4"), words.Say("window.command.frame"), grain(history.ByFrame)},
		{"slower", keys("["), words.Say("window.command.slower"), func() { a.player.Speed = max(a.player.Speed, 1) - 1 }},
		{"faster", keys("]"), words.Say("window.command.faster"), func() { a.player.Speed = min(a.player.Speed+1, player.RealTime) }},
		{"start", keys("Home"), words.Say("window.command.start"), func() { a.player.Seek(0) }},
		{"end", keys("End"), words.Say("window.command.end"), func() { a.player.Seek(a.player.History().Last()) }},
		{"restart", keys("r Ctrl+Enter"), words.Say("window.command.restart"), a.restart},
		{"stop", keys("s F6"), words.Say("window.command.stop"), func() { a.player.Stop() }},
		{"breakpoint", keys("F9"), words.Say("window.command.breakpoint"), a.toggleBreakpoint},
		{"host", keys("h"), words.Say("window.command.host"), a.nextHost},
		{"zoom in", keys("+ ="), words.Say("window.command.zoom-in"), func() { a.timeline.Zoom(2) }},
		{"zoom out", keys("-"), words.Say("window.command.zoom-out"), func() { a.timeline.Zoom(0.5) }},
		{"fit", keys("0"), words.Say("window.command.fit"), a.timeline.Fit},
		{"page zoom", keys("z"), words.Say("window.command.page-zoom"), a.page.ToggleZoom},
		{"tab", keys("d"), words.Say("window.command.tab"), a.nextTab},
		{"predict", keys("g"), words.Say("window.command.predict"), a.predict},
		{"answer", keys("a"), words.Say("window.command.answer"), a.toggleAnswer},
		{"next order", keys("x"), words.Say("window.command.next-order"), a.nextOrder},
		{"help", keys("? F1"), words.Say("window.command.help"), a.listKeys},

		{"examples", keys("e F2"), words.Say("window.command.examples"), a.chooseExample},
		{"next example", keys("n"), words.Say("window.command.next-example"), func() { a.turnPage(1) }},
		{"previous example", keys("p"), words.Say("window.command.previous-example"), func() { a.turnPage(-1) }},
		{"new", keys("Ctrl+N"), words.Say("window.command.new"), a.newDocument},
		{"drafts", keys("Ctrl+D"), words.Say("window.command.drafts"), a.chooseDraft},
		{"open", keys("Ctrl+O"), words.Say("window.command.open"), a.chooseFile},
		{"save", keys("Ctrl+S"), words.Say("window.command.save"), a.save},
		{"save as", keys("Ctrl+Shift+S"), words.Say("window.command.save-as"), a.saveAs},
		{"revert", keys("Ctrl+Shift+R"), words.Say("window.command.revert"), a.revert},
		{"copy command", keys("Ctrl+Shift+C"), words.Say("window.command.copy-command"), a.copyCommand},
		{"export", keys("Ctrl+E"), words.Say("window.command.export"), a.exportReport},
		{"edit", keys("i"), words.Say("window.command.edit"), a.edit},
		{"page keys", keys("k"), words.Say("window.command.page-keys"), a.togglePageKeys},
		{"escape", keys("Escape"), words.Say("window.command.escape"), a.escape},
		{"panes", keys("w"), words.Say("window.command.panes"), a.choosePanes},
		{"larger", keys("Ctrl+Equal Ctrl+Shift+Equal"), words.Say("window.command.larger"), func() { a.zoom(0.1) }},
		{"smaller", keys("Ctrl+Minus"), words.Say("window.command.smaller"), func() { a.zoom(-0.1) }},
		{"normal size", keys("Ctrl+Digit0 Ctrl+Shift+Digit0"), words.Say("window.command.normal-size"), a.resetLayout},
		{"theme", keys("t"), words.Say("window.command.theme"), a.toggleTheme},
		{"language", keys("l"), words.Say("window.command.language"), a.switchLanguage},
		{"fullscreen", keys("F11"), words.Say("window.command.fullscreen"), func() { a.fullscreen = !a.fullscreen }},
	}
}

// runCommand runs the command that a keyboard event stands for, and reports whether there is one.
func (a *App) runCommand(e ui.Event) bool {
	chord := strings.ToLower(e.Text)
	switch {
	case e.Kind == ui.KeyDown && len(e.Key) > 1 || e.Kind == ui.KeyDown && e.Holds(ui.Command):
		if chord = e.Key; e.Holds(ui.Shift) {
			chord = "Shift+" + chord
		}
		if e.Holds(ui.Command) {
			chord = "Ctrl+" + chord
		}
	case e.Kind != ui.TextInput || e.Holds(ui.Command):
		return false
	}
	anywhere := e.Kind == ui.KeyDown && (e.Holds(ui.Command) || chord[0] == 'F' || chord == "Escape")
	if !anywhere && (a.dialog != nil || a.focus != focusControls) {
		return false
	}
	for _, c := range a.commands {
		if slices.Contains(c.keys, chord) {
			if !e.Repeat || slices.Contains([]string{"forward", "back", "larger", "smaller"}, c.name) {
				c.run()
			}
			return true
		}
	}
	return false
}

// button returns the button for a command, with its keys in its tip.
func (a *App) button(name, label string, icon ui.Icon) ui.Button {
	c := a.commands[slices.IndexFunc(a.commands, func(c command) bool { return c.name == name })]
	return ui.Button{Name: name, Label: label, Icon: icon, Tip: a.tips[name], Click: c.run}
}

func (c command) spellKeys() (spelled words.Message) {
	control := "Ctrl+"
	if runtime.GOOS == "darwin" {
		control = "Cmd+"
	}
	speller := strings.NewReplacer("Ctrl+", control, "ArrowRight", "→", "ArrowLeft", "←", "Equal", "+", "Minus", "-", "Digit", "", "Escape", "Esc")
	for _, key := range c.keys {
		if len(key) == 1 {
			key = strings.ToUpper(key)
		}
		switch {
		case key == "=", key == "Ctrl+Shift+Equal", key == "Ctrl+Shift+Digit0": // the same key as the one before, with or without Shift
		case spelled.IsZero():
			spelled = words.Verbatim(speller.Replace(key))
		default:
			spelled = words.Say("window.button.either-key").Phrase("first", spelled).Text("second", speller.Replace(key))
		}
	}
	return spelled
}

func (a *App) listKeys() {
	keys := &dialog.Keys{Close: a.closeDialog}
	for _, c := range a.commands {
		keys.Keys = append(keys.Keys, dialog.Key{Keys: c.spellKeys(), Does: c.does})
	}
	a.dialog = keys
}

func (a *App) togglePlay() {
	if a.player.Playing() {
		a.player.Pause()
	} else {
		a.player.Play()
	}
}

func (a *App) restart() {
	a.dialog = nil
	a.run()
}

func (a *App) toggleBreakpoint() {
	a.doc.Buffer.ToggleBreakpoint(a.doc.Buffer.LineOf(a.doc.Buffer.Caret()))
}

func (a *App) nextHost() {
	hosts := program.Hosts()
	a.setHost(hosts[(slices.Index(hosts, cmp.Or(a.config.Host, program.Browser))+1)%len(hosts)])
}

func (a *App) nextTab() {
	tabs, chosen := a.details(a.model())
	a.showDetail(tabs[(chosen+1)%len(tabs)].ID)
}

func (a *App) edit() {
	a.setFocus(focusEditor)
	a.setOpen(panes.SourcePane, true)
	a.source.chosen = ""
}

func (a *App) escape() {
	switch {
	case a.dialog != nil:
		a.dialog = nil
	case a.focus != focusControls:
		a.setFocus(focusControls)
	default:
		a.maximized, a.selected, a.notice = "", 0, notice{}
	}
}

func (a *App) zoom(by float64) {
	a.settings.Zoom, a.settingsChanged = math.Round(10*ui.Clamp(a.Window().Zoom+by, smallestZoom, largestZoom))/10, true
}

func (a *App) resetLayout() {
	a.settings.Zoom, a.settings.Splits, a.settings.Panes, a.settingsChanged, a.maximized = 0, nil, nil, true, ""
}

func (a *App) toggleTheme() {
	theme := "dark"
	if a.dark() {
		theme = "light"
	}
	a.settings.Theme, a.settingsChanged = theme, true
	a.applyTheme()
}
