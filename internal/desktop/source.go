package desktop

import (
	"path"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/editor"
	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// sourceTabs holds the other files that a run has loaded. They are shown, and not edited.
type sourceTabs struct {
	others map[string]*editor.View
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
func (a *App) stale() bool { return a.doc.Buffer.Text() != a.player.Config().Source }

func (a *App) drawSource(s *pane.Scene, r ui.Rect) {
	header, body := a.panel("source", r)
	running := s.State.Thread(s.Thread).Pos()
	if running.File != "" && running.File != a.source.followed && a.focus != focusEditor && !a.player.Flowing() {
		a.source.chosen, a.source.followed = running.File, running.File
	}
	if a.source.chosen == a.mainFile() {
		a.source.chosen = ""
	}
	a.drawSourceHeader(s, header)
	a.drawBanner(&body)

	view, file := &a.editor, a.mainFile()
	if source := s.History.Source(a.source.chosen); source != nil && a.source.chosen != "" {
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
		marks = a.marks(s, file, running)
	}
	view.Draw(&a.ui, body, marks, view == &a.editor && a.focus == focusEditor && a.dialog == nil)
}

func (a *App) marks(s *pane.Scene, file string, running trace.Position) editor.Marks {
	line := func(pos trace.Position) int {
		if pos.File != file {
			return 0
		}
		return int(pos.Line)
	}
	marks := editor.Marks{RunningColor: s.Color(s.RunningJob())}
	// While time flows, the line would only flicker, unless one task is taking all of it.
	if task := s.State.Thread(s.Thread).Task(); !a.player.Flowing() || task != nil && s.Time-task.Started.Time > trace.LongTaskTime {
		marks.Running = line(running)
		if e := s.History.Event(s.State.Cursor); marks.Running == 0 && e.Kind == trace.Start {
			marks.Running = line(e.Pos)
		}
	}
	if job := s.History.Job(a.selected); job != nil {
		marks.Origin = line(job.Pos)
	}
	console := s.State.Console
	for _, output := range console[max(0, len(console)-100):] {
		if output.Kind == trace.Error && line(output.Pos) > 0 {
			marks.Error = editor.Note{Line: line(output.Pos), Text: headline(output.Text, output.Pos)}
		}
	}
	if text, pos := a.player.Failure(); line(pos) > 0 {
		marks.Error = editor.Note{Line: line(pos), Text: headline(text, pos)}
	}
	return marks
}

// headline is the first line of an error's report, less the position, which the editor shows anyway.
func headline(report string, pos trace.Position) string {
	first, _, _ := strings.Cut(report, "\n")
	return words.Shorten(strings.TrimPrefix(first, pos.String()+": "), 300)
}

func (a *App) drawSourceHeader(s *pane.Scene, header ui.Rect) {
	u := &a.ui
	header.W += 6
	trail := func(b ui.Button) {
		u.Button(header.CutRight(u.ButtonWidth(b)).Inset(0, 3), b)
		header.CutRight(4)
	}
	if a.stale() {
		run := a.button("restart", "Run", ui.NoIcon)
		run.Name, run.On = "run", true
		trail(run)
	}
	if a.doc.Edited() {
		trail(a.button("save", "Save", ui.NoIcon))
		trail(a.button("revert", "Revert", ui.NoIcon))
	}
	name := a.doc.Name
	if a.doc.Edited() {
		name += " (edited)"
	}
	a.drawTab(&header, "file "+a.doc.Name, name, a.source.chosen == "", func() { a.source.chosen = "" })
	for i, file := range s.History.Files() {
		if i > 0 && (header.W > 60 || file == a.source.chosen) {
			a.drawTab(&header, "file "+file, words.Shorten(path.Base(file), 16), file == a.source.chosen, func() { a.source.chosen = file })
		}
	}
}

// drawBanner asks about edits that differ from the file in a way that the user may not expect.
func (a *App) drawBanner(body *ui.Rect) {
	text := "These are your unsaved edits from last time."
	if a.doc.Conflict {
		text = "The file changed on disk. These are your edits; Revert loads the new file."
	} else if !a.doc.Restored || !a.doc.Edited() {
		return
	}
	u, banner := &a.ui, body.CutTop(38)
	u.Fill(banner, 0, u.Theme.Tint(u.Theme.Warning))
	banner = banner.Inset(8, 0)
	keep := ui.Button{Name: "keep", Label: "Keep them", Click: func() { a.doc.Conflict, a.doc.Restored = false, false }}
	u.Button(banner.CutRight(u.ButtonWidth(keep)).Inset(0, 7), keep)
	banner.CutRight(6)
	u.Paragraph(banner, text, ui.Small, u.Theme.Warning)
}
