package export

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/trace"
)

// elided stands for a folder that is not named.
const elided = "…"

// Names keeps the paths of local folders out of an export, which is made to be sent to others.
// A path that is absolute, or that climbs out of the working folder, is cut down to the part within
// the root, or else to the file's own name. The zero value changes nothing.
type Names struct {
	// short maps the paths to hide to what stands for them. A root has "".
	short   map[string]string
	longest int
	starts  [256]bool

	sources map[string]string // the names given to files in a trace
	taken   map[string]bool
}

// Hide adds the paths of a run, as the user wrote them: its root, and the files that the command names.
func (n *Names) Hide(root string, files ...string) {
	if n.short == nil {
		n.short, n.sources, n.taken = map[string]string{}, map[string]string{}, map[string]bool{}
	}
	n.hide(root, "")
	for _, file := range files {
		n.hide(file, NameWithin(root, file))
	}
}

// NameWithin returns a file's path within a root, or its own name if it is elsewhere.
func NameWithin(root, file string) string {
	if name, err := filepath.Rel(absolute(root), absolute(file)); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return filepath.Base(file)
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path) // it fails only if the working folder is gone
	return cmp.Or(abs, path)
}

func (n *Names) hide(path, short string) {
	if path == "" {
		return
	}
	if !filepath.IsLocal(path) && hasName(path) {
		n.add(strings.TrimRight(path, `/\`), short)
		n.add(filepath.Clean(path), short)
	}
	// Messages may have a path in a form that the user did not write, or name a folder above it.
	// A name at the very top, such as /app or /tmp, tells nothing, and is more likely the program's own text.
	resolved, _ := filepath.EvalSymlinks(absolute(path))
	for _, form := range []string{filepath.Clean(path), absolute(path), resolved} {
		for stand := short; !filepath.IsLocal(form) && hasName(form); form, stand = filepath.Dir(form), elided {
			if !filepath.IsAbs(form) || hasName(filepath.Dir(form)) {
				n.add(form, stand)
			}
			if n.short[filepath.Dir(form)] == "" && n.knows(filepath.Dir(form)) {
				break
			}
		}
	}
}

// hasName reports whether there is more to a path than dots and separators.
func hasName(path string) bool {
	return strings.Trim(path[len(filepath.VolumeName(path)):], `./\`) != ""
}

func (n *Names) knows(path string) bool {
	_, known := n.short[path]
	return known
}

func (n *Names) add(path, short string) {
	quoted := strconv.Quote(path)
	for _, spelling := range []string{path, filepath.ToSlash(path), quoted[1 : len(quoted)-1]} {
		if short != elided || !n.knows(spelling) {
			n.short[spelling] = short
			n.longest, n.starts[spelling[0]] = max(n.longest, len(spelling)), true
		}
	}
}

// Text returns text with its paths cut down.
func (n *Names) Text(text string) string {
	var cut strings.Builder
	done := 0
	for i := 0; i < len(text); i++ {
		if !n.starts[text[i]] || i > 0 && (inName(text[i-1]) || isSeparator(text[i-1])) {
			continue
		}
		if short, length := n.match(text[i:]); length > 0 {
			cut.WriteString(text[done:i] + short)
			done, i = i+length, i+length-1
		}
	}
	if done == 0 {
		return text
	}
	return cut.String() + text[done:]
}

// match finds the longest hidden path that text begins with.
func (n *Names) match(text string) (short string, length int) {
	for length = min(len(text), n.longest); length > 0; length-- {
		rest := text[length:]
		if after := strings.TrimPrefix(rest, "."); after != "" && inName(after[0]) { // a full stop may follow a path
			continue
		}
		switch short, ok := n.short[text[:length]]; {
		case !ok:
		case short == "" && rest != "" && isSeparator(rest[0]):
			return "", len(text) - len(strings.TrimLeft(rest, `/\`))
		default:
			return cmp.Or(short, elided), length
		}
	}
	return "", 0
}

func isSeparator(c byte) bool { return c == '/' || c == '\\' }

func inName(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c >= 0x80 || c == '.' || c == '-' || c == '_'
}

// Event returns an event with its paths cut down. A source's text stays as it was written.
func (n *Names) Event(e trace.Event) trace.Event {
	e.Pos.File = n.source(e.Pos.File)
	if e.Work == trace.Script {
		e.Name = n.source(e.Name)
	}
	if _, worded := e.Detail.(trace.Remark); worded {
		return e.Saying(e.Message().Edit(n.Text))
	}
	if e.Kind != trace.Source {
		e.Text = n.Text(e.Text)
	}
	return e
}

// source keeps files apart whose short names are the same.
func (n *Names) source(file string) string {
	name, ok := n.sources[file]
	if ok || file == "" || n.sources == nil {
		return cmp.Or(name, file)
	}
	for name = n.Text(file); n.taken[name]; {
		name = fmt.Sprintf("%s/%s", elided, name)
	}
	n.sources[file], n.taken[name] = name, true
	return name
}

// XML copies a document, with its paths cut down.
func (n *Names) XML(w io.Writer, document []byte) error {
	decoder, encoder := xml.NewDecoder(bytes.NewReader(document)), xml.NewEncoder(w)
	for {
		token, err := decoder.RawToken()
		switch t := token.(type) {
		case xml.CharData:
			token = xml.CharData(n.Text(string(t)))
		case xml.StartElement:
			for i := range t.Attr {
				t.Attr[i].Value = n.Text(t.Attr[i].Value)
			}
		}
		if errors.Is(err, io.EOF) {
			return encoder.Close()
		}
		if err == nil {
			err = encoder.EncodeToken(token)
		}
		if err != nil {
			return err
		}
	}
}
