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
	does string
	run  func()
}

func (a *App) listCommands() []command {
	keys := strings.Fields
	grain := func(g history.Grain) func() { return func() { a.player.Grain = g } }
	return []command{
		{"play", keys("Space F8"), "Play or pause", a.togglePlay},
		{"forward", keys("ArrowRight F10"), "Step forward", func() { a.player.StepForward() }},
		{"back", keys("ArrowLeft F7"), "Step back", func() { a.player.StepBack() }},
		{"statement", keys("1"), "Step by statement", grain(history.ByStatement)},
		{"callback", keys("2"), "Step by callback", grain(history.ByCallback)},
		{"task", keys("3"), "Step by task", grain(history.ByTask)},
		{"frame", keys("4"), "Step by frame", grain(history.ByFrame)},
		{"slower", keys("["), "Play slower", func() { a.player.Speed = max(a.player.Speed, 1) - 1 }},
		{"faster", keys("]"), "Play faster", func() { a.player.Speed = min(a.player.Speed+1, player.RealTime) }},
		{"start", keys("Home"), "Go to the start", func() { a.player.Seek(0) }},
		{"end", keys("End"), "Go to the end so far", func() { a.player.Seek(a.player.History().Last()) }},
		{"restart", keys("r Ctrl+Enter"), "Run from the start, with any edits", a.restart},
		{"stop", keys("s F6"), "Stop the program", func() { a.player.Stop() }},
		{"breakpoint", keys("F9"), "Set or clear a breakpoint at the caret", a.toggleBreakpoint},
		{"host", keys("h"), "Switch host: browser, Node, Node 10", a.nextHost},
		{"zoom in", keys("+ ="), "Zoom the timeline in", func() { a.timeline.Zoom(2) }},
		{"zoom out", keys("-"), "Zoom the timeline out", func() { a.timeline.Zoom(0.5) }},
		{"fit", keys("0"), "Let the timeline zoom by itself", a.timeline.Fit},
		{"page zoom", keys("z"), "Show the page at its own size, or fitted", a.page.ToggleZoom},
		{"tab", keys("d"), "Switch among DOM, Causes and Findings", a.nextTab},
		{"help", keys("? F1"), "List the keys", a.listKeys},

		{"examples", keys("e F2"), "Choose an example", a.chooseExample},
		{"next example", keys("n"), "Next example", func() { a.turnPage(1) }},
		{"previous example", keys("p"), "Previous example", func() { a.turnPage(-1) }},
		{"open", keys("Ctrl+O"), "Open a file", a.chooseFile},
		{"save", keys("Ctrl+S"), "Save", a.save},
		{"save as", keys("Ctrl+Shift+S"), "Save under another name", a.saveAs},
		{"revert", keys("Ctrl+Shift+R"), "Drop the unsaved edits", a.revert},
		{"copy command", keys("Ctrl+Shift+C"), "Copy the command that replays this input", a.copyCommand},
		{"edit", keys("i"), "Type in the editor", a.edit},
		{"page keys", keys("k"), "Type in the page", a.togglePageKeys},
		{"escape", keys("Escape"), "Stop typing, or close a dialog", a.escape},
		{"larger", keys("Ctrl+Equal Ctrl+Shift+Equal"), "Make everything larger", func() { a.zoom(0.1) }},
		{"smaller", keys("Ctrl+Minus"), "Make everything smaller", func() { a.zoom(-0.1) }},
		{"normal size", keys("Ctrl+Digit0 Ctrl+Shift+Digit0"), "Reset the size and the panes", a.resetLayout},
		{"theme", keys("t"), "Switch between light and dark", a.toggleTheme},
		{"fullscreen", keys("F11"), "Full screen", func() { a.fullscreen = !a.fullscreen }},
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
	return ui.Button{Name: name, Label: label, Icon: icon, Tip: c.does + " (" + c.spellKeys() + ")", Click: c.run}
}

func (c command) spellKeys() string {
	control := "Ctrl+"
	if runtime.GOOS == "darwin" {
		control = "Cmd+"
	}
	speller := strings.NewReplacer("Ctrl+", control, "ArrowRight", "→", "ArrowLeft", "←", "Equal", "+", "Minus", "-", "Digit", "", "Escape", "Esc")
	var spelled []string
	for _, key := range c.keys {
		if len(key) == 1 {
			key = strings.ToUpper(key)
		}
		if key != "=" && key != "Ctrl+Shift+Equal" && key != "Ctrl+Shift+Digit0" { // the same key as the one before, with or without Shift
			spelled = append(spelled, speller.Replace(key))
		}
	}
	return strings.Join(spelled, " or ")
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
	tabs := a.tabs()
	a.tab = tabs[(max(0, slices.Index(tabs, a.tab))+1)%len(tabs)]
}

func (a *App) edit() {
	a.setFocus(focusEditor)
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
	a.settings.Zoom, a.settings.Splits, a.settingsChanged, a.maximized = 0, nil, true, ""
}

func (a *App) toggleTheme() {
	theme := "dark"
	if a.dark() {
		theme = "light"
	}
	a.settings.Theme, a.settingsChanged = theme, true
	a.applyTheme()
}
