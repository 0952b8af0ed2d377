// Package document ties the editor's text to where it came from: a file, an example or standard
// input. It saves, notices changes on disk, and keeps a draft of whatever is not saved.
package document

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/desktop/editor"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// ErrChangedOnDisk reports that saving would overwrite a change that the user has not seen.
var ErrChangedOnDisk = words.Say("window.error.changed-on-disk").Err()

// Document is a program that is open in the editor.
type Document struct {
	Buffer *editor.Buffer
	// Path is the file's absolute path. It is empty for an example, a new text and standard input.
	Path string
	// Name is what the program is called on the screen and in its own errors.
	Name    string
	Example gallery.Example
	// Restored reports that the text came from a draft, and Conflict that the file changed on
	// disk while there were unsaved edits. The window clears them once the user has answered.
	Restored, Conflict bool

	store    store.Store
	id       string // what its draft is filed under
	original string // the text that needs no saving
	drafted  string // the text that the store has, or the original if it has none
	disk     fs.FileInfo
	maxBytes int
	crlf     bool
	marked   bool  // the file starts with a byte-order mark
	garbled  error // if the text lacks some of what the file has
}

// Open reads a file of at most maxBytes.
func Open(s store.Store, path string, maxBytes int) (*Document, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	d := &Document{Path: abs, Name: filepath.Base(abs), store: s, id: abs, maxBytes: maxBytes}
	if err := d.read(); err != nil {
		return nil, err
	}
	d.Buffer, d.drafted = editor.NewBuffer(d.original), d.original
	return d, nil
}

// FromExample opens an example of the gallery.
func FromExample(s store.Store, e gallery.Example, l words.Language) *Document {
	d := FromText(s, e.File, e.SourceIn(l))
	d.Example, d.id = e, "example:"+e.Name()
	return d
}

// Translate puts an example's comments into a language, unless the user has edited it.
func (d *Document) Translate(l words.Language) {
	if d.Example.File == "" || d.Edited() || d.drafted != d.original {
		return
	}
	if text := editor.Normalize(d.Example.SourceIn(l)); text != d.original {
		d.Buffer.SetText(text)
		d.original, d.drafted = text, text
	}
}

// ExampleOf returns the example that a draft is of, if it is of one.
func ExampleOf(draft store.Draft) (gallery.Example, bool) {
	if name, ok := strings.CutPrefix(draft.Of, "example:"); ok {
		return gallery.Find(name)
	}
	return gallery.Example{}, false
}

// Untitled returns an empty document with a draft of its own.
func Untitled(s store.Store) *Document {
	return FromDraft(s, store.Draft{Of: "untitled:" + rand.Text()})
}

// FromDraft returns an empty document that [Document.Restore] fills with a draft.
func FromDraft(s store.Store, draft store.Draft) *Document {
	d := FromText(s, "untitled.js", "")
	d.id = draft.Of
	return d
}

// IsUntitled reports whether the document has nothing to go back to: all its text is the user's.
func (d *Document) IsUntitled() bool { return d.Path == "" && d.original == "" }

// FromText opens a program that has no file.
func FromText(s store.Store, name, text string) *Document {
	buffer := editor.NewBuffer(text)
	return &Document{
		Buffer: buffer, Name: name, store: s,
		id: fmt.Sprintf("stdin:%x", sha256.Sum256([]byte(text))), original: buffer.Text(), drafted: buffer.Text(),
	}
}

// ID is the same for two documents that came from the same place.
func (d *Document) ID() string { return d.id }

// Edited reports whether the text differs from what was opened or last saved.
func (d *Document) Edited() bool { return d.Buffer.Text() != d.original }

// Source returns the text to run. A page keeps its byte-order mark, which says how to read its scripts.
func (d *Document) Source() string {
	if d.marked && files.IsHTML(d.Name) {
		return files.ByteOrderMark + d.Buffer.Text()
	}
	return d.Buffer.Text()
}

// Restore brings back the draft of an earlier run, if there is one. Undo takes it away again.
func (d *Document) Restore() error {
	draft, err := d.store.Draft(d.id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		d.Buffer.SetText(draft.Text)
		d.drafted, d.Restored = draft.Text, d.Edited()
	}
	return err
}

// KeepDraft brings the draft up to date. A failure is reported once for each version of the text.
func (d *Document) KeepDraft() error {
	text := d.Buffer.Text()
	if text == d.drafted {
		return nil
	}
	d.drafted = text
	if !d.Edited() {
		return d.store.DropDraft(d.id)
	}
	return d.store.SaveDraft(store.Draft{Of: d.id, Text: text})
}

// Revert goes back to the file as it is on disk, or to the example. Undo brings the edits back.
func (d *Document) Revert() {
	d.Buffer.SetText(d.original)
	d.Restored, d.Conflict = false, false
}

// Refresh looks at the file, and reports whether the buffer took on a change to it. If there are
// unsaved edits it leaves them alone and sets Conflict.
func (d *Document) Refresh() (reloaded bool, err error) {
	if d.Path == "" {
		return false, nil
	}
	// Editors often save by replacing the file, so one that is missing is taken to be on its way back.
	now, err := os.Stat(d.Path)
	if err != nil || now.ModTime().Equal(d.disk.ModTime()) && now.Size() == d.disk.Size() && os.SameFile(now, d.disk) {
		return false, nil
	}
	d.disk = now
	before, edited := d.original, d.Edited()
	if err := d.read(); err != nil || d.original == before {
		return false, err
	}
	if edited {
		d.Conflict = d.Edited()
		return false, nil
	}
	d.Revert()
	return true, nil
}

// Save writes the text to its file.
func (d *Document) Save() error {
	seen := d.Conflict
	if _, err := d.Refresh(); err != nil {
		return err
	}
	if d.Conflict && !seen {
		return ErrChangedOnDisk
	}
	return d.SaveAs(d.Path)
}

// SaveAs writes the text to a file, with the line endings that it came with, and makes that file
// the document's own. A failed save leaves the old file as it was.
func (d *Document) SaveAs(path string) error {
	if old, err := os.Stat(path); err == nil && d.garbled != nil && os.SameFile(old, d.disk) {
		return words.Say("window.error.garbled").Phrase("cause", words.Of(d.garbled)).Err()
	}
	text := d.Buffer.Text()
	data := d.encode(path, text)
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	if err := atomic.WriteFile(target, strings.NewReader(data)); err != nil {
		return err
	}
	disk, err := os.Stat(path)
	if err != nil {
		return err
	}
	err = d.store.DropDraft(d.id)
	d.Path, d.Name, d.id, d.Example, d.disk = path, filepath.Base(path), path, gallery.Example{}, disk
	d.original, d.drafted, d.Restored, d.Conflict = text, text, false, false
	d.marked, d.garbled = strings.HasPrefix(data, files.ByteOrderMark), nil
	return err
}

// encode keeps the encoding that a page declares, since its scripts are read in it too. If that
// cannot hold the text, the file is UTF-8, with a mark to override the declaration.
func (d *Document) encode(path, text string) string {
	if d.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	data, err := files.Given(path, text).Encoding.NewEncoder().String(text)
	if err != nil || d.marked || files.DecodeFile(path, []byte(data)).Text != text {
		return files.ByteOrderMark + text
	}
	return data
}

func (d *Document) read() error {
	disk, statErr := os.Stat(d.Path)
	data, err := files.ReadFile(d.Path, limit.Limits{FileBytes: d.maxBytes}.Filled().FileBytes)
	if err = cmp.Or(err, statErr); err != nil {
		return err
	}
	source := files.DecodeFile(d.Path, data)
	text := source.Text
	d.disk, d.original = disk, editor.Normalize(text)
	d.crlf, d.marked = strings.Contains(text, "\r\n"), bytes.HasPrefix(data, []byte(files.ByteOrderMark))
	if d.garbled = nil; source.Lossy {
		d.garbled = files.Garbled(d.Path, text).Err()
	}
	return nil
}
