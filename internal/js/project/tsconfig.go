package project

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// codeOptions are the compiler's options that change what a file's code becomes.
// The target is among them only because it decides how class fields are set: nothing is lowered.
var codeOptions = []string{
	"experimentalDecorators", "importsNotUsedAsValues", "jsx", "jsxFactory", "jsxFragmentFactory", "jsxImportSource",
	"preserveValueImports", "target", "useDefineForClassFields", "verbatimModuleSyntax",
}

var jsxModes = []string{"react-jsx", "react-jsxdev", "react", "preserve", "react-native"}

// A tsconfig is a file of that kind, with all that it extends. Its paths are within the root.
type tsconfig struct {
	options          map[string]json.RawMessage
	baseURL, pathsIn string
	paths            map[string][]string
	include          []string
	references       []string
}

// oneOrMore is a JSON string, or a list of them.
type oneOrMore []string

func (l *oneOrMore) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(l))
}

// configFor returns the nearest tsconfig.json, or the one among its references that includes the file.
func (p *Project) configFor(name string) *tsconfig {
	if trace.InLibrary(name) {
		return &tsconfig{}
	}
	for dir := range folders(name) {
		c := cmp.Or(p.config(path.Join(dir, "tsconfig.json")), p.config(path.Join(dir, "jsconfig.json")))
		if c == nil {
			continue
		}
		for _, reference := range c.references {
			if other := p.config(reference); other != nil && other.includes(name, path.Dir(reference)) {
				return other
			}
		}
		return c
	}
	return &tsconfig{}
}

func (c *tsconfig) includes(name, dir string) bool {
	patterns := c.include
	if patterns == nil {
		patterns = []string{dir}
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return doublestar.MatchUnvalidated(path.Join(pattern, "**"), name) || doublestar.MatchUnvalidated(pattern, name)
	})
}

func (p *Project) config(name string) *tsconfig {
	if c, seen := p.configs[name]; seen {
		return c
	}
	p.configs[name] = nil // which also ends a cycle of extends
	var file struct {
		Extends         oneOrMore
		CompilerOptions map[string]json.RawMessage
		Files, Include  []string
		References      []struct{ Path string }
	}
	var typed struct {
		CompilerOptions struct {
			BaseURL, JSX *string
			Paths        map[string][]string
		}
	}
	if !readJSON(p, name, &file) || !readJSON(p, name, &typed) {
		return nil
	}
	c, dir := &tsconfig{options: map[string]json.RawMessage{}}, path.Dir(name)
	for _, specifier := range file.Extends {
		c.inherit(p.extended(specifier, name))
	}
	for _, option := range codeOptions {
		if value, given := file.CompilerOptions[option]; given {
			c.options[option] = value
		}
	}
	if jsx := typed.CompilerOptions.JSX; jsx != nil && !slices.Contains(jsxModes, strings.ToLower(*jsx)) {
		p.Broken(name, words.Say("app.bad-jsx").Text("value", strconv.Quote(*jsx)).Text("modes", strings.Join(jsxModes, ", ")))
	}
	if base := typed.CompilerOptions.BaseURL; base != nil {
		c.baseURL = path.Join(dir, *base)
	}
	if paths := typed.CompilerOptions.Paths; paths != nil {
		c.paths, c.pathsIn = paths, dir
	}
	if file.Files != nil || file.Include != nil {
		c.include = []string{}
		for _, pattern := range slices.Concat(file.Files, file.Include) {
			c.include = append(c.include, path.Join(dir, pattern))
		}
	}
	for _, reference := range file.References {
		c.references = append(c.references, p.configAt(path.Join(dir, reference.Path)))
	}
	p.configs[name] = c
	return c
}

func (c *tsconfig) inherit(base *tsconfig) {
	maps.Copy(c.options, base.options)
	if c.baseURL = cmp.Or(base.baseURL, c.baseURL); base.paths != nil {
		c.paths, c.pathsIn = base.paths, base.pathsIn
	}
	if base.include != nil {
		c.include = base.include
	}
}

// extended returns the file that another one extends, which may be a package's.
func (p *Project) extended(specifier, from string) *tsconfig {
	name := path.Join(path.Dir(from), specifier)
	if !strings.HasPrefix(specifier, ".") {
		pkg, subpath := splitSpecifier(specifier)
		dir := p.packageFolder(pkg, from)
		name = cmp.Or(p.exported(dir, subpath, Require), path.Join(dir, subpath))
	}
	if base := p.config(p.configAt(name)); base != nil {
		return base
	}
	p.Broken(from, words.Say("app.no-base-config").Text("base", specifier))
	return &tsconfig{}
}

// configAt completes a name that leaves out ".json", or names a folder.
func (p *Project) configAt(name string) string {
	return cmp.Or(p.firstFile(name, name+".json"), path.Join(name, "tsconfig.json"))
}

// aliased returns the file that "paths" or "baseUrl" make of a bare specifier, or "".
func (p *Project) aliased(specifier, importer string, how Way) string {
	c := p.configFor(importer)
	if key, star, ok := matchPattern(slices.Sorted(maps.Keys(c.paths)), specifier); ok {
		for _, target := range c.paths[key] {
			if name := p.Complete(path.Join(cmp.Or(c.baseURL, c.pathsIn), strings.Replace(target, "*", star, 1)), how); name != "" {
				return name
			}
		}
	}
	if c.baseURL == "" {
		return ""
	}
	return p.Complete(path.Join(c.baseURL, specifier), how)
}
