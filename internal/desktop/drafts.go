package desktop

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/document"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/words"
)

func (a *App) newDocument() {
	a.showUntitled(document.Untitled(a.options.Store), program.Browser)
	a.edit()
}

func (a *App) showUntitled(doc *document.Document, host program.Host) {
	left := a.doc
	a.show(doc, a.lessonConfig(host))
	if left != a.doc && left.Edited() && !a.notice.problem {
		a.say(words.Say("window.notice.in-drafts"))
	}
}

// pastesProgram reports whether a key pastes a whole program: outside the editor, or over all that is in it.
func (a *App) pastesProgram(e ui.Event) bool {
	b := a.doc.Buffer
	return e.Kind == ui.KeyDown && e.Holds(ui.Command) && e.Key == "V" && a.dialog == nil &&
		(a.focus == focusControls || a.focus == focusEditor && strings.TrimSpace(b.Selected()) == strings.TrimSpace(b.Text()))
}

// pasteProgram runs what is on the clipboard. The text that it replaces stays in a draft.
func (a *App) pasteProgram() {
	text, err := a.options.Clipboard.Read()
	if a.report(words.Say("window.problem.clipboard"), err); err != nil || strings.TrimSpace(text) == "" {
		return
	}
	text = strings.ToValidUTF8(text, "\uFFFD")
	old, typing, blank := a.doc.Buffer.Text(), a.focus == focusEditor, strings.TrimSpace(a.doc.Buffer.Text()) == ""
	doc := document.Untitled(a.options.Store)
	doc.Buffer.SetText(old) // for undo to bring back
	switch {
	case text == old:
		a.run()
	case typing && a.doc.Path != "", blank && a.doc.IsUntitled():
		if a.doc.Edited() && !blank {
			a.opened[doc.ID()] = doc
			a.say(words.Say("window.notice.in-drafts"))
			a.report(words.Say("window.problem.back-up"), doc.KeepDraft())
			a.drafts, _ = a.listDrafts()
		}
		a.doc.Buffer.SetText(text)
		a.begin()
	default:
		if blank && a.doc.Path == "" {
			a.doc.Revert() // it was emptied only to make room
		}
		a.doc.Buffer.MoveTo(0, false)
		doc.Buffer.SetText(text)
		if a.showUntitled(doc, a.config.Host); typing {
			a.edit()
		}
	}
}

// listDrafts returns every unsaved text but the editor's, with any that could not be backed up.
func (a *App) listDrafts() ([]store.Draft, error) {
	drafts, err := a.options.Store.Drafts()
	for _, id := range slices.Sorted(maps.Keys(a.opened)) {
		if doc := a.opened[id]; doc.Edited() && !slices.ContainsFunc(drafts, func(d store.Draft) bool { return d.Of == id }) {
			drafts = append(drafts, store.Draft{Of: id, Text: doc.Buffer.Text()})
		}
	}
	return slices.DeleteFunc(drafts, func(d store.Draft) bool { return d.Of == a.doc.ID() }), err
}

func (a *App) chooseDraft() {
	var err error
	a.drafts, err = a.listDrafts()
	if a.report(words.Say("window.problem.restore"), err); len(a.drafts) == 0 && err == nil {
		a.say(words.Say("window.notice.no-drafts"))
		return
	}
	var items []dialog.Item
	for _, draft := range a.drafts {
		item := dialog.Item{Name: "draft " + draft.Of, Label: strings.Join(strings.Fields(words.Shorten(draft.Text, 200)), " "), Choose: func() { a.openDraft(draft) }}
		if example, ok := document.ExampleOf(draft); ok {
			item.Detail = example.File
		} else if filepath.IsAbs(draft.Of) {
			item.Detail = filepath.Base(draft.Of)
		}
		items = append(items, item)
	}
	a.dialog = &dialog.Menu{
		Title: words.Say("window.toolbar.drafts"), Hint: words.Say("window.drafts.hint"), Items: func() []dialog.Item { return items }, Close: a.closeDialog,
	}
}

// openDraft opens what a draft is of, or the draft by itself if that is gone or never was.
func (a *App) openDraft(draft store.Draft) {
	if example, ok := document.ExampleOf(draft); ok {
		a.openExample(example)
	} else if !filepath.IsAbs(draft.Of) || a.openFile(draft.Of) != nil {
		a.show(document.FromDraft(a.options.Store, draft), a.lessonConfig(program.Browser))
	}
}

// lessonConfig is for a text with no file, which gets a viewport that fits its pane.
func (a *App) lessonConfig(host program.Host) program.Config {
	config := a.deviceConfig()
	if config.Host = host; !a.options.OwnViewport {
		config.Width, config.Height = gallery.Width, gallery.Height
	}
	return config
}
