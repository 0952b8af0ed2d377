package project

import (
	"encoding/base64"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// bundlersOrigin is how webpack and others begin a source's name.
var bundlersOrigin = regexp.MustCompile(`^[a-z-]+://[^/]*/`)

// Prepare gives a file's source what its translation needs, or else the source map that it names.
// The root's files are shown as being in a folder.
func (p *Project) Prepare(source syntax.Source, name, shownIn string) syntax.Source {
	if syntax.NeedsTranslating(name) {
		source.Settings.CompilerOptions = p.configFor(name).options
		return source
	}
	if trace.InLibrary(name) { // its frames are folded away, so its map would be read for nothing
		return source
	}
	var problem words.Message
	if source.Map, problem = p.sourceMap(name, source.Text, shownIn); !problem.IsZero() {
		p.Tracer().Hint(trace.Position{}, problem)
	} else if source.Map != nil {
		for _, original := range source.Map.Originals {
			p.Tracer().Emit(trace.Event{Kind: trace.Source, Pos: trace.Position{File: original.Name}, Text: original.Text})
		}
	}
	return source
}

// sourceMap returns the map that a script's last comment names, or nil. A map that is not there is
// no fault, since packages and builds often leave theirs out.
//
// https://tc39.es/ecma426/#sec-linking-generated-code
func (p *Project) sourceMap(name, text, shownIn string) (*syntax.Map, words.Message) {
	text = strings.TrimRight(text, " \t\r\n")
	address, linked := strings.CutPrefix(strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:]), "//# sourceMappingURL=")
	if !linked {
		return nil, words.Message{}
	}
	data, name, err := p.mapAt(address, name)
	if data == "" && err == nil {
		return nil, words.Message{}
	}
	var m *syntax.Map
	if err == nil {
		m, err = syntax.ParseMap(data, text, func(source string) (string, func() string) {
			file := path.Join(path.Dir(name), source)
			if origin := bundlersOrigin.FindString(source); origin != "" || path.IsAbs(source) {
				file = path.Join(".", source[len(origin):])
			}
			return filepath.Join(shownIn, filepath.FromSlash(file)), func() string {
				text, _ := p.Text(file) // a source that is not in the root has only its name
				return text
			}
		})
	}
	if err != nil {
		return nil, words.Say("app.bad-source-map").Text("file", name).Phrase("problem", words.Of(err))
	}
	return m, words.Message{}
}

// mapAt returns a map's text, and the file that holds it.
func (p *Project) mapAt(address, script string) (text, name string, err error) {
	if header, digits, ok := strings.Cut(address, ";base64,"); ok && strings.HasPrefix(header, "data:") {
		data, err := base64.StdEncoding.DecodeString(digits)
		return string(data), script, err
	}
	u, invalid := url.Parse(address)
	if invalid != nil || u.Host != "" {
		return "", script, nil
	}
	if name = path.Join(path.Dir(script), u.Path); path.IsAbs(u.Path) {
		name = path.Join(".", u.Path)
	}
	if !p.IsFile(name) {
		return "", name, nil
	}
	text, err = p.Text(name)
	return text, name, err
}
