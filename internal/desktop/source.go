package desktop

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/desktop/editor"
	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
)

// sourceTabs holds the other files that a run has loaded. They are shown, and not edited.
type sourceTabs struct {
	// translated is the example that is running, if its comments have since changed language.
	translated string
	others     map[string]*editor.View
	// chosen is the file on show, or "" for the document. It follows the running statement.
	chosen, followed string
}

// mainFile is what positions in the trace call the document.
func (a *App) mainFile() string {
	if files := a.player.History().Files(); len(files) > 0 {
		return files[0]
	}
	return ""
}

// stale reports whether the text has been edited since it was run.
func (a *App) stale() bool {
	return a.doc.Buffer.Text() != cmp.Or(a.source.translated, a.player.Config().Source)
}

func (a *App) drawSource(s *pane.Scene, r ui.Rect) {
	header, body := a.panel(panes.SourcePane, r)
	model := s.Model.Source()
	if model.Follow != "" && model.Follow != a.source.followed && a.focus != focusEditor {
		a.source.chosen, a.source.followed = model.Follow, model.Follow
	}
	if a.source.chosen == a.mainFile() {
		a.source.chosen = ""
	}
	a.drawSourceHeader(header, model.Files)
	a.askAboutEdits(&body)
	if offer := a.reading.Offer; offer != nil && !a.stale() {
		a.drawBanner(&body, offer.Text, ui.Button{Name: "offer", Label: offer.Button, On: true, Click: func() { a.setHost(program.Host(offer.Host)) }})
	}

	view, file := &a.editor, a.mainFile()
	if source := a.player.History().Source(a.source.chosen); source != nil && a.source.chosen != "" {
		file = a.source.chosen
		if a.source.others[file] == nil {
			if a.source.others == nil {
				a.source.others = map[string]*editor.View{}
			}
			a.source.others[file] = &editor.View{Name: file, Buffer: editor.NewBuffer(source.Text), Language: languageOf(file), Focus: func() {}}
		}
		view = a.source.others[file]
	}
	marks := editor.Marks{}
	if view != &a.editor || !a.stale() {
		marks = marksIn(file, model, &s.Theme)
	}
	view.Draw(&a.ui, body, marks, view == &a.editor && a.focus == focusEditor && a.dialog == nil)
}

// marksIn returns those of the source's marks that fall in one file.
func marksIn(file string, source panes.Source, theme *ui.Theme) editor.Marks {
	line := func(pos panes.Position) int {
		if pos.File != file {
			return 0
		}
		return int(pos.Line)
	}
	return editor.Marks{
		Running: line(source.Running), RunningColor: theme.Of(source.Role), Origin: line(source.Origin),
		Error: editor.Note{Line: int(source.Errors[file].Line), Text: source.Errors[file].Text},
	}
}

func (a *App) drawSourceHeader(header ui.Rect, files []panes.File) {
	u := &a.ui
	header.W += 6
	trail := func(b ui.Button) {
		u.Button(header.CutRight(u.ButtonWidth(b)).Inset(0, 3), b)
		header.CutRight(4)
	}
	if a.stale() {
		run := a.button("restart", u.Say("window.source.run"), ui.NoIcon)
		run.Name, run.On = "run", true
		trail(run)
	}
	if a.doc.Edited() {
		trail(a.button("save", u.Say("window.source.save"), ui.NoIcon))
	}
	name := a.reading.File
	if a.doc.Edited() && !a.doc.IsUntitled() {
		trail(a.button("revert", u.Say("window.source.revert"), ui.NoIcon))
		name = words.Say("window.source.edited").Text("name", name).In(u.Language)
	}
	a.drawTab(&header, "file "+a.doc.Name, name, a.source.chosen == "", func() { a.source.chosen = "" })
	for i, file := range files {
		if i > 0 && (header.W > 60 || file.Name == a.source.chosen) {
			a.drawTab(&header, "file "+file.Name, file.Label, file.Name == a.source.chosen, func() { a.source.chosen = file.Name })
		}
	}
}

// askAboutEdits asks about edits that differ from the file in a way that the user may not expect.
func (a *App) askAboutEdits(body *ui.Rect) {
	text := words.Say("window.source.restored")
	if a.doc.Conflict {
		text = words.Say("window.source.conflict")
	} else if !a.doc.Restored || !a.doc.Edited() || a.doc.IsUntitled() {
		return
	}
	keep := func() { a.doc.Conflict, a.doc.Restored = false, false }
	a.drawBanner(body, text.In(a.ui.Language), ui.Button{Name: "keep", Label: a.ui.Say("window.source.keep"), Click: keep})
}

func (a *App) drawBanner(body *ui.Rect, text string, b ui.Button) {
	u, banner := &a.ui, body.CutTop(38)
	u.Fill(banner, 0, u.Theme.Tint(u.Theme.Warning))
	banner = banner.Inset(8, 0)
	u.Button(banner.CutRight(u.ButtonWidth(b)).Inset(0, 7), b)
	banner.CutRight(6)
	u.Paragraph(banner, text, ui.Small, u.Theme.Warning)
}
