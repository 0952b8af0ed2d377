// Package project reads an application's source as a development server does: it finds what an
// import means, and the settings in tsconfig.json and .env. Every name is a slash-separated path within the root.
package project

import (
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Mode is the value of import.meta.env.MODE and process.env.NODE_ENV.
const Mode = "development"

// A Project is a root, and what has been read of its settings.
type Project struct {
	root *files.Root
	Listener
	manifests map[string]*manifest // by folder; nil where there is none
	configs   map[string]*tsconfig // by name, likewise
	marked    *bool
	env       map[string]string
}

// A Listener is told of what a project finds on its way.
type Listener struct {
	// Broken gets each file of settings that cannot be read.
	Broken func(name string, problem words.Message)
	// Tracer returns that of the running thread, which gets the files behind a source map.
	Tracer func() *tracer.Tracer
}

// New reads nothing yet.
func New(root *files.Root, listener Listener) *Project {
	return &Project{root: root, Listener: listener, manifests: map[string]*manifest{}, configs: map[string]*tsconfig{}}
}

// IsSource reports whether a file is written for a build tool, and not for a browser as it is.
// It is if no browser knows its language, or if the root is a project's top folder.
func (p *Project) IsSource(name string) bool {
	if p.marked == nil {
		p.marked = new(slices.ContainsFunc([]string{"package.json", "tsconfig.json", "jsconfig.json", "node_modules"}, func(mark string) bool {
			_, err := fs.Stat(p.root.FS, mark)
			return err == nil
		}))
	}
	return *p.marked || syntax.NeedsTranslating(name)
}

// IsFile reports whether the root holds a file of that name.
func (p *Project) IsFile(name string) bool {
	info, err := fs.Stat(p.root.FS, name)
	return err == nil && info.Mode().IsRegular()
}

// Text returns a file's text.
func (p *Project) Text(name string) (string, error) {
	data, err := p.root.Read(name)
	return files.Text(data), err
}

// readJSON reports whether a file is there and makes sense. It may have comments and trailing commas.
func readJSON[T any](p *Project, name string, into *T) bool {
	if !p.IsFile(name) {
		return false
	}
	text, err := p.Text(name)
	if err == nil && strings.TrimSpace(text) != "" {
		err = json.Unmarshal(jsonc.ToJSON([]byte(text)), into)
	}
	if err != nil {
		p.Broken(name, words.Of(err))
	}
	return err == nil
}

// folders yields the folder that holds a file, and each one above it up to the root.
func folders(name string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for dir := path.Dir(name); yield(dir) && dir != "." && dir != "/"; {
			dir = path.Dir(dir)
		}
	}
}

// matchPattern finds the key that a name matches best, and the text that its * stands for.
// An exact key wins, and then the one with the longest start.
func matchPattern(keys []string, name string) (best, star string, ok bool) {
	longest := -1
	for _, key := range keys {
		before, after, starred := strings.Cut(key, "*")
		if key == name && !starred {
			return key, "", true
		}
		rest, starts := strings.CutPrefix(name, before)
		middle, ends := strings.CutSuffix(rest, after)
		if starred && starts && ends && (len(before) > longest || len(before) == longest && len(key) > len(best)) {
			best, star, longest = key, middle, len(before)
		}
	}
	return best, star, longest >= 0
}
