package dialog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/editor"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Files chooses a file to open or to save to, from a folder's list or by a typed name or path.
type Files struct {
	// Field is where the name is typed.
	Field editor.View

	saving  bool
	choose  func(path string) error
	dismiss func()

	dir     string
	entries []string // a folder's name ends in a slash
	chosen  int
	moved   bool
	problem words.Message
	// replacing is a file that exists, and that the user has been warned about.
	replacing string
}

// NewFiles returns a chooser that starts in dir. With a name to suggest, it is for saving.
// It shows the error from choose, and stays open.
func NewFiles(dir, name string, clipboard ui.Clipboard, choose func(path string) error, dismiss func()) *Files {
	d := &Files{saving: name != "", choose: choose, dismiss: dismiss}
	d.Field = editor.View{Name: "file name", Buffer: editor.NewBuffer(name), Language: editor.Plain, Clipboard: clipboard, Focus: func() {}}
	d.Field.Buffer.Select(0, len(name)-len(filepath.Ext(name)))
	d.enter(dir)
	return d
}

func (d *Files) enter(dir string) {
	d.dir, d.chosen, d.moved, d.problem = dir, -1, true, words.Message{}
	entries, err := os.ReadDir(dir)
	if err != nil {
		d.problem = words.Of(err)
	}
	var folders, programs []string
	if filepath.Dir(dir) != dir {
		folders = []string{"../"}
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() || entry.Type()&os.ModeSymlink != 0 && isDir(filepath.Join(dir, name)):
			folders = append(folders, name+"/")
		case isProgram(name):
			programs = append(programs, name)
		}
	}
	d.entries = slices.Concat(folders, programs)
}

// pick goes into a folder, or chooses a file.
func (d *Files) pick(name string) {
	path := filepath.Clean(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(d.dir, name)
	}
	_, err := os.Stat(path)
	switch {
	case isDir(path):
		if d.enter(path); name == d.typed() {
			d.Field.Buffer.SetText("")
		}
	case d.saving && !isProgram(path):
		d.problem = words.Say("window.files.bad-name")
	case d.saving && err == nil && d.replacing != path:
		d.replacing, d.problem = path, words.Say("window.files.exists").Text("name", filepath.Base(path))
		d.Field.Buffer.SetText(name)
	default:
		if err := d.choose(path); err != nil {
			d.problem = words.Of(err)
		}
	}
}

func (d *Files) typed() string { return strings.TrimSpace(d.Field.Buffer.Text()) }

func (d *Files) confirm() {
	if d.chosen >= 0 {
		d.pick(d.entries[d.chosen])
	} else {
		d.pick(d.typed())
	}
}

// Handle implements Dialog.
func (d *Files) Handle(e ui.Event) {
	version := d.Field.Buffer.Version()
	if n := rowsMoved(e); n != 0 {
		d.chosen, d.moved = ui.Clamp(d.chosen+n, -1, len(d.entries)-1), true
	} else if e.Kind == ui.KeyDown && e.Key == "Enter" {
		if !e.Repeat {
			d.confirm()
		}
	} else if err := d.Field.Handle(e); err != nil {
		d.problem = words.Of(err)
	} else if d.Field.Buffer.Version() != version {
		d.chosen, d.problem = -1, words.Message{}
	}
}

// Draw implements Dialog.
func (d *Files) Draw(u *ui.UI) {
	verb := u.Say("window.files.open")
	if d.saving {
		verb = u.Say("window.files.save")
	}
	header, body := u.Dialog(640, 520, verb, d.dismiss)
	u.Label(header, d.dir, ui.Body, u.Theme.Muted)

	message := body.CutBottom(38)
	if !d.problem.IsZero() {
		u.Paragraph(message, d.problem.In(u.Language), ui.Small.Strong(), u.Theme.Danger)
	} else {
		u.Paragraph(message, u.Say("window.files.hint"), ui.Small, u.Theme.Muted)
	}
	field := body.CutBottom(30)
	u.Button(field.CutRight(64), ui.Button{Name: "choose", Label: verb, On: true, Click: d.confirm})
	field.CutRight(8)
	u.Stroke(field, 6, 1, u.Theme.Accent)
	d.Field.Draw(u, field.Inset(2, 4), editor.Marks{}, true)
	body.CutBottom(10)

	if d.moved {
		u.Reveal("files", body, d.chosen, rowHeight)
		d.moved = false
	}
	if !slices.ContainsFunc(d.entries, func(name string) bool { return name != "../" }) {
		u.Hint(body, u.Say("window.files.none"))
	}
	u.List(body, ui.List{Name: "files", Rows: len(d.entries), RowHeight: rowHeight, Row: func(i int, r ui.Rect) {
		name := d.entries[i]
		choice(u, ui.Region{Name: "file " + name, Rect: r, Click: func() { d.pick(name) }}, i == d.chosen)
		ink := u.Theme.Text
		if strings.HasSuffix(name, "/") {
			ink = u.Theme.Accent
		}
		u.Label(r.Inset(8, 0), name, ui.Body, ink)
	}})
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isProgram(name string) bool { return program.Config{File: name}.Validate() == nil }
